# Shows in half a minute that everything works, on a small board. Keys that are left out keep the
# values that quick.yaml lists.

run:
  # How long to train, unless --minutes or --until says.
  minutes: 0.5
  # Positions between one published model and the next; fewer early on.
  generation_positions: 5000

rules:
  # Points along each side of the board.
  size: 9
  # Captured pairs that win the game.
  pairs_to_win: 3

network:
  # Features at each point.
  channels: 32
  # Residual blocks.
  blocks: 2
  # Width of the pattern mapping and of the value head.
  hidden: 16

selfplay:
  # Playouts a move at the start.
  first_visits: 16
  # Playouts a move once the ramp is over.
  visits: 24

learner:
  # Positions in one step.
  batch: 64

rating:
  # The most CPU time that rating the checkpoints may take.
  cpu_share: 0.1
