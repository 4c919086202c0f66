# What ./package site needs: the compiler for WebAssembly.
channels: [conda-forge]
dependencies:
  - emscripten=4.0.9
