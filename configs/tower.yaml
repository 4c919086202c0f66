# The residual tower, for a GPU. Keys that are left out keep the values that quick.yaml lists.
# These sizes are a starting point: no run on a GPU has tuned them.

run:
  # How long to train, unless --minutes or --until says.
  minutes: 240

network:
  # Needs LibTorch to play, and on a CPU is far slower than the gated network.
  architecture: tower
  # Features at each point.
  channels: 64
  # Residual blocks, each of two convolutions and a global pooling.
  blocks: 6

learner:
  # Positions in one step.
  batch: 256
  # The rate at the start.
  learning_rate: 0.004
