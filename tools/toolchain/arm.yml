# What builds the engine for aarch64 on an x86-64 machine.
channels: [conda-forge]
dependencies:
  - gxx_impl_linux-aarch64=15
  - sysroot_linux-aarch64=2.34
