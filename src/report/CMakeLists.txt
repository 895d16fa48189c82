find_package(PkgConfig REQUIRED)
pkg_check_modules(CAIRO REQUIRED cairo cairo-ft freetype2)
find_path(BOOST_INCLUDE_DIR boost/math/distributions/fisher_f.hpp REQUIRED)
find_file(SWARMFIT_FONT DejaVuSans.ttf REQUIRED DOC "The TrueType font of the report's figures"
          PATHS /usr/share/fonts "$ENV{CONDA_PREFIX}" ${CMAKE_PREFIX_PATH}
          PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF truetype fonts)

# A shared cairo adds milliseconds to every start of the program, so it is static wherever it comes that way.
set(cairo_libraries ${CAIRO_LINK_LIBRARIES})
find_library(CAIRO_ARCHIVE libcairo.a PATHS ${CAIRO_cairo_LIBDIR} NO_DEFAULT_PATH)
if(CAIRO_ARCHIVE)
  set(archives "")
  list(REMOVE_DUPLICATES CAIRO_STATIC_LIBRARIES)
  list(REMOVE_ITEM CAIRO_STATIC_LIBRARIES m dl pthread rt)
  foreach(name ${CAIRO_STATIC_LIBRARIES})
    find_library(CAIRO_PART_${name} NAMES lib${name}.a ${name} HINTS ${CAIRO_STATIC_LIBRARY_DIRS} REQUIRED)
    list(APPEND archives "${CAIRO_PART_${name}}")
  endforeach()
  set(cairo_libraries -Wl,--as-needed,--start-group ${archives} -Wl,--end-group)
endif()

file(GLOB_RECURSE report_sources CONFIGURE_DEPENDS *.cpp)
add_library(swarmfit_report STATIC ${report_sources})
target_link_libraries(swarmfit_report PUBLIC swarmfit_library PRIVATE ${cairo_libraries})
target_include_directories(swarmfit_report SYSTEM PRIVATE ${CAIRO_INCLUDE_DIRS} "${BOOST_INCLUDE_DIR}")
# Its time goes to the tokenizer and to cairo, and it is much code to optimise.
target_compile_options(swarmfit_report PRIVATE -O1)
set_source_files_properties(figures/cairo.cpp PROPERTIES COMPILE_DEFINITIONS SWARMFIT_FONT="${SWARMFIT_FONT}"
                                                         OBJECT_DEPENDS "${SWARMFIT_FONT}")
