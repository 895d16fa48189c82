find_package(Eigen3 REQUIRED NO_MODULE)
find_package(GTest REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(swarmfit_tests ${test_sources})
target_link_libraries(swarmfit_tests PRIVATE swarmfit_report Eigen3::Eigen GTest::gtest_main GTest::gmock ${CMAKE_DL_LIBS})
add_dependencies(swarmfit_tests swarmfit)
target_compile_definitions(swarmfit_tests PRIVATE SWARMFIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(swarmfit_tests PRIVATE -O1)
set_target_properties(swarmfit_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

set_source_files_properties(emulation/kernels.cpp emulation/function_kernels.cpp
                            PROPERTIES COMPILE_DEFINITIONS "SWARMFIT_TARGET=emulated;SWARMFIT_GPU_LANES")
set_source_files_properties(emulation/grid.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread)
if(SWARMFIT_HAS_CUDA AND TARGET CUDA::curand)
  target_include_directories(swarmfit_tests SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  set_source_files_properties(kernels/random_test.cpp PROPERTIES COMPILE_DEFINITIONS SWARMFIT_CURAND_LIBRARY="${CUDA_curand_LIBRARY}")
endif()

include(GoogleTest)
gtest_discover_tests(swarmfit_tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT SWARMFIT_SANITIZE)
  foreach(code avx2 avx512)
    add_test(NAME Cpu.SharesNoCodeCompiledFor_${code}
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/kernels/own_symbols" ${code} $<TARGET_OBJECTS:swarmfit_${code}>
             COMMAND_EXPAND_LISTS)
  endforeach()
endif()
