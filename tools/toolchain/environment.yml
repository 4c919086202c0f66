# What the program is built with. tools/toolchain/setup.sh installs it.
channels: [conda-forge]
dependencies:
  - gxx=15
  - binutils
  # The oldest glibc that the program runs on. setup.sh and the conda package say the same.
  - sysroot_linux-64=2.34
  - libtorch=2.14.*=cpu_mkl*
  - tbb-devel=2023.1
  - eigen=5.0
  - yaml-cpp=0.8
  - gtest=1.18
  - libhwy=1.4
  - cli11=2.7
  - nlohmann_json=3.12
  - libiconv=1.18
  - zstd=1.5
  - xxhash=0.8
  - libcrc32c=1.1
  - libsqlite=3
  - cpp-httplib=0.43
  - libhiredis=1.3
  # The broker for many machines, which the tests start too.
  - valkey-server=9
  # For the Python module, the examples and the tests.
  - python=3.12
  - nanobind=2.12
  - numpy=2
  - safetensors=0.8
