find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
# The packages of these would link shared libraries.
find_path(SPDLOG_INCLUDE_DIR spdlog/logger.h REQUIRED)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
# Static where there is a choice, for the same reason.
find_library(MINIZIP_LIBRARY NAMES libminizip.a minizip REQUIRED)
find_library(ZLIB_LIBRARY NAMES libz.a z REQUIRED)
find_library(MD_LIBRARY NAMES libmd.a md REQUIRED)
find_library(PUGIXML_LIBRARY NAMES libpugixml.a pugixml REQUIRED)
find_path(PUGIXML_INCLUDE_DIR pugixml.hpp REQUIRED)
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
find_path(MINIZIP_INCLUDE_DIR minizip/unzip.h REQUIRED)
find_path(MD_INCLUDE_DIR sha2.h REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
# glibc has it, but a conda environment brings its own.
find_package(Iconv REQUIRED)

foreach(table iris wine breast-cancer digits)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS data/tables/${table}.csv)
  file(READ data/tables/${table}.csv text)
  file(CONFIGURE OUTPUT tables/${table}.inc CONTENT "R\"(@text@)\"sv\n" @ONLY)
endforeach()

file(GLOB library_sources CONFIGURE_DEPENDS batch/*.cpp data/*.cpp functions/*.cpp model/*.cpp reference/*.cpp
                                            selftest/*.cpp slurm/*.cpp study/*.cpp support/*.cpp timing/*.cpp)
add_library(swarmfit_library STATIC ${library_sources})
target_link_libraries(swarmfit_library PUBLIC swarmfit_kernels nlohmann_json::nlohmann_json
                      PRIVATE Eigen3::Eigen "${MINIZIP_LIBRARY}" "${ZLIB_LIBRARY}" "${MD_LIBRARY}" "${PUGIXML_LIBRARY}")
target_link_libraries(swarmfit_library PRIVATE Iconv::Iconv)
target_include_directories(swarmfit_library SYSTEM PRIVATE "${TOML_INCLUDE_DIR}" "${XXHASH_INCLUDE_DIR}"
                                                          "${MINIZIP_INCLUDE_DIR}" "${MD_INCLUDE_DIR}"
                                                          "${PUGIXML_INCLUDE_DIR}"
                                                          "${FAST_FLOAT_INCLUDE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(swarmfit_library PRIVATE SWARMFIT_VERSION="${PROJECT_VERSION}")

add_subdirectory(report)

file(GLOB program_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(swarmfit ${program_sources})
target_link_libraries(swarmfit PRIVATE swarmfit_report CLI11::CLI11)
target_include_directories(swarmfit SYSTEM PRIVATE "${SPDLOG_INCLUDE_DIR}")
target_compile_definitions(swarmfit PRIVATE SPDLOG_FMT_EXTERNAL)
# Parsing and printing take no time to speak of, and their libraries are slow to optimise.
target_compile_options(swarmfit PRIVATE -O1)
set_target_properties(swarmfit PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
install(TARGETS swarmfit)
