# What tools/trials/install tries the wheel beside. Users never need it.
channels: [conda-forge]
dependencies:
  - python=3.13
  - pip
  - numpy=2
  - safetensors=0.8
  - pytorch=2.14.*=cpu_mkl*
  - tensorboard=2.20
  - mypy=2.3
