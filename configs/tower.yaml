# The residual tower, for a GPU. Keys that are left out keep the values that quick.yaml lists.
# These sizes are a starting point: only runs of minutes have tried them.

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
  # The rate at the start. At 0.004, two units in three die within minutes.
  learning_rate: 0.001
