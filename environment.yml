# Builds swarmfit without root: see docs/clusters.md.
name: swarmfit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_linux-64=12
  - sysroot_linux-64=2.28
  - cmake>=3.22
  - ninja
  - pkg-config
  - cli11=2
  - curl
  - eigen=3.4
  - fast_float=8
  - fmt=10
  - libarchive=3
  - libhwy=1
  - libmd=1
  - libutf8proc=2
  - minizip=4
  - nlohmann_json=3
  - pugixml=1
  - spdlog=1.14
  - tomlplusplus=3
  - xxhash=0.8
  - zlib=1
  # The report
  - cairo=1
  - expat
  - font-ttf-dejavu
  - freetype=2
  - glib
  - libboost-headers
  - xorg-xorgproto
  # The tests
  - gmock
  - gtest
  # CUDA. Without these lines, the build is for the CPU alone.
  - cuda-version=13.0
  - cuda-cccl
  - cuda-cudart-dev
  - cuda-cudart-static
  - cuda-nvcc
  - libcublas-dev
  - libcurand-dev
