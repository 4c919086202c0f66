# For a run of hours: a wider network, deeper searches, larger steps and a longer average. Keys that
# are left out keep the values that quick.yaml lists.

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
  blocks: 4
  # Width of the pattern mapping and of the value head.
  hidden: 128

selfplay:
  # Playouts a move once the ramp is over.
  visits: 128
  # Positions over which the playouts rise to that.
  ramp_positions: 4000000
  # Moves that the Gumbel root compares.
  sampled_moves: 10

learner:
  # Positions in one step.
  batch: 256
  # Published weights are a moving average over at most this many steps.
  average_steps: 800

rating:
  # The most CPU time that rating the checkpoints may take.
  cpu_share: 0.01
