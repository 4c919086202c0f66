# Under NINUKI_CUDA=1, this takes the place of LibTorch in environment.yml.
channels: [conda-forge]
dependencies:
  - libtorch=2.10.*=cuda129_mkl*
