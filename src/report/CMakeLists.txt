find_package(PkgConfig REQUIRED)
pkg_check_modules(CAIRO REQUIRED cairo cairo-ft freetype2)
find_path(BOOST_INCLUDE_DIR boost/math/distributions/fisher_f.hpp REQUIRED)
find_file(SWARMFIT_FONT DejaVuSans.ttf REQUIRED DOC "The TrueType font of the report's figures"
          PATHS /usr/share/fonts "$ENV{CONDA_PREFIX}" ${CMAKE_PREFIX_PATH}
          PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF truetype fonts)

# A shared cairo adds milliseconds to every start of the program, so it is static wherever that links.
list(REMOVE_ITEM CAIRO_STATIC_LIBRARIES m dl pthread rt)
list(REMOVE_DUPLICATES CAIRO_STATIC_LIBRARIES)
set(archives "")
foreach(name ${CAIRO_STATIC_LIBRARIES})
  if(EXISTS "${CAIRO_cairo_LIBDIR}/lib${name}.a")
    list(APPEND archives "${CAIRO_cairo_LIBDIR}/lib${name}.a")
  endif()
endforeach()
set(cairo_libraries -Wl,--start-group ${archives} -Wl,--end-group)
set(CMAKE_REQUIRED_INCLUDES ${CAIRO_INCLUDE_DIRS})
set(CMAKE_REQUIRED_LIBRARIES ${cairo_libraries} Threads::Threads)
include(CheckCXXSourceCompiles)
check_cxx_source_compiles([[
  #include <cairo-ft.h>
  #include <cairo-pdf.h>
  int main() {
    FT_Library library;
    FT_Init_FreeType(&library);
    cairo_t* page = cairo_create(cairo_pdf_surface_create_for_stream(nullptr, nullptr, 1, 1));
    cairo_set_font_face(page, cairo_ft_font_face_create_for_ft_face(nullptr, 0));
  }]] SWARMFIT_STATIC_CAIRO)
if(NOT SWARMFIT_STATIC_CAIRO)
  set(cairo_libraries ${CAIRO_LINK_LIBRARIES})
endif()

file(GLOB_RECURSE report_sources CONFIGURE_DEPENDS *.cpp)
add_library(swarmfit_report STATIC ${report_sources})
target_link_libraries(swarmfit_report PUBLIC swarmfit_library PRIVATE ${cairo_libraries})
target_include_directories(swarmfit_report SYSTEM PRIVATE ${CAIRO_INCLUDE_DIRS} "${BOOST_INCLUDE_DIR}")
# Its time goes to the tokenizer and to cairo, and it is much code to optimise.
target_compile_options(swarmfit_report PRIVATE -O1)
set_source_files_properties(figures/cairo.cpp PROPERTIES COMPILE_DEFINITIONS SWARMFIT_FONT="${SWARMFIT_FONT}"
                                                         OBJECT_DEPENDS "${SWARMFIT_FONT}")
