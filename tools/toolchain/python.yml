# What tools/trials/install tries the wheel beside. Users never need it.
channels: [conda-forge]
dependencies:
  - python=3.12
  - pip
  - numpy=2
  - safetensors=0.8
  - pytorch=2.10.*=cpu_mkl*
  - tensorboard=2.20
