# For hours more on a model that is already strong, which --init names. End with a `fit` of this config to the run,
# to anneal the rate. Keys that are left out keep the values that quick.yaml lists.

# Of the config format.
version: 1

run:
  # How long to train, unless --minutes or --until says.
  minutes: 240
  # Positions between one published model and the next.
  generation_positions: 40000
  # Every Nth generation is kept.
  keep_every: 10

selfplay:
  # No ramp: only a deep search has anything to teach a strong model.
  first_visits: 128
  # Playouts a move.
  visits: 128
  # Moves that the Gumbel root compares.
  sampled_moves: 10

learner:
  # Large batches shake a good network less.
  batch: 512
  # Its decay counts the steps that the model has already had.
  learning_rate: 0.007

rating:
  # Late checkpoints differ by less than a few games can show. Use `match`.
  cpu_share: 0
