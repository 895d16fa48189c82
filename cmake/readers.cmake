# Libraries for Unicode and tar files. Static where there is a choice, so that the program starts quickly.
find_library(UTF8PROC_LIBRARY NAMES libutf8proc.a utf8proc REQUIRED)
find_library(ARCHIVE_LIBRARY NAMES libarchive.a archive REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_path(ARCHIVE_INCLUDE_DIR archive.h REQUIRED)
target_link_libraries(swarmfit_library PRIVATE "${UTF8PROC_LIBRARY}" "${ARCHIVE_LIBRARY}" "${ZLIB_LIBRARY}")
target_include_directories(swarmfit_library SYSTEM PRIVATE "${UTF8PROC_INCLUDE_DIR}" "${ARCHIVE_INCLUDE_DIR}")

# Nothing traps on a floating-point exception. Saying so lets sweeps that test each cell vectorise, to the same values.
set_source_files_properties(src/data/input_coding.cpp src/model/model.cpp src/study/inspect.cpp
                            TARGET_DIRECTORY swarmfit_library PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
