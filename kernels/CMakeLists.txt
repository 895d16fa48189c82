find_package(Eigen3 REQUIRED NO_MODULE)
find_package(hwy REQUIRED)

# Highway is used for one instruction set at a time, which needs only its headers.
add_library(swarmfit_highway INTERFACE)
target_include_directories(swarmfit_highway SYSTEM INTERFACE $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(swarmfit_highway INTERFACE HWY_COMPILE_ONLY_STATIC HWY_DISABLE_PCLMUL_AES HWY_DISABLE_F16C)

file(GLOB host_sources CONFIGURE_DEPENDS *.cpp algorithms/*.cpp cpu/*.cpp cuda/*.cpp descent/*.cpp functions/*.cpp
                                         objectives/*.cpp scripts/*.cpp solvers/*.cpp)
list(FILTER host_sources EXCLUDE REGEX "/(vector_code|function_code|cublas|cuda_device|no_cuda)\\.cpp$")
add_library(swarmfit_kernels STATIC ${host_sources})
target_link_libraries(swarmfit_kernels PUBLIC swarmfit_options PRIVATE swarmfit_highway Eigen3::Eigen)

function(add_instruction_set name)
  add_library(swarmfit_${name} OBJECT cpu/vector_code.cpp cpu/function_code.cpp)
  target_link_libraries(swarmfit_${name} PRIVATE swarmfit_options swarmfit_highway)
  target_compile_definitions(swarmfit_${name} PRIVATE SWARMFIT_TARGET=${name})
  target_compile_options(swarmfit_${name} PRIVATE ${ARGN} $<$<CONFIG:Debug>:-O2>)
  # GCC would otherwise undo the interleaving of independent chains.
  target_compile_options(swarmfit_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-ter>)
  target_sources(swarmfit_kernels PRIVATE $<TARGET_OBJECTS:swarmfit_${name}>)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set(avx2_flags -mavx2 -mfma -mbmi -mbmi2)
  # This tuning broadcasts constants better than the generic one, on Zen too.
  add_instruction_set(avx512 ${avx2_flags} -mavx512f -mavx512vl -mavx512dq -mavx512bw -mavx512cd -mtune=icelake-server)
  add_instruction_set(avx2 ${avx2_flags})
  add_instruction_set(portable -mssse3)
  set_source_files_properties(algorithms/catalog.cpp PROPERTIES COMPILE_OPTIONS -mssse3)
else()
  add_instruction_set(portable)
endif()

if(NOT SWARMFIT_HAS_CUDA)
  target_sources(swarmfit_kernels PRIVATE cuda/no_cuda.cpp)
  return()
endif()

add_library(swarmfit_cuda OBJECT cuda/cuda_functions.cu cuda/cuda_kernels.cu cuda/storage.cu)
target_link_libraries(swarmfit_cuda PRIVATE swarmfit_options)
target_compile_definitions(swarmfit_cuda PRIVATE SWARMFIT_TARGET=gpu SWARMFIT_GPU_LANES)
target_compile_options(swarmfit_cuda PRIVATE -ftz=true --threads=2 -Xfatbin=-compress-all -Wno-deprecated-gpu-targets
                                             -Xptxas=--warn-on-spills)
if(SWARMFIT_WERROR)
  target_compile_options(swarmfit_cuda PRIVATE --Werror=all-warnings -Xptxas=--warning-as-error,--verbose)
endif()

list(JOIN CMAKE_CUDA_ARCHITECTURES " " architectures)
string(REPLACE "-real" "" architectures "${architectures}")
target_sources(swarmfit_kernels PRIVATE $<TARGET_OBJECTS:swarmfit_cuda> cuda/cublas.cpp cuda/cuda_device.cpp)
set_source_files_properties(cuda/cuda_device.cpp PROPERTIES COMPILE_DEFINITIONS SWARMFIT_CUDA_ARCHITECTURES="${architectures}")
target_link_libraries(swarmfit_kernels PRIVATE CUDA::cudart_static ${CMAKE_DL_LIBS})
# So that dlopen finds the toolkit's cuBLAS where the system does not list it.
target_link_options(swarmfit_kernels INTERFACE "LINKER:-rpath,${CUDAToolkit_LIBRARY_DIR}")
