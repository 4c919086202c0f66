# Under NINUKI_CLANG=1, these join environment.yml. Only Clang has libFuzzer.
channels: [conda-forge]
dependencies:
  - clangxx=22.1
  - compiler-rt=22.1
