# For a run of hours: a larger network, deeper searches and a slower decay. It starts more slowly
# than quick.yaml. Keys that are left out keep the values that quick.yaml lists.

run:
  # How long to train, unless --minutes or --until says.
  minutes: 240
  # Positions between one published model and the next; fewer early on.
  generation_positions: 40000
  # Every Nth generation is kept, and rated.
  keep_every: 10

network:
  # Features at each point.
  channels: 64
  # Residual blocks.
  blocks: 6

selfplay:
  # Playouts a move once the ramp is over.
  visits: 128
  # Positions over which the playouts rise to that.
  ramp_positions: 3000000
  # Moves that the Gumbel root compares.
  sampled_moves: 12

learner:
  # The rate is divided by the square root of 1 + steps / decay_steps.
  decay_steps: 6000
  # Published weights are a moving average over at most this many steps.
  average_steps: 2000

rating:
  # The most CPU time that rating the checkpoints may take.
  cpu_share: 0.01
