# What the engine for aarch64 links, at the versions of environment.yml. It is installed for that
# platform, and nothing in it is run.
channels: [conda-forge]
dependencies:
  - tbb-devel=2023.1
  - eigen=5.0
  - yaml-cpp=0.8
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
