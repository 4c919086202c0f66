# A good Ninuki-renju player in ten minutes on two cores. It lists every key, at its default.

# Of the config format.
version: 1
# Where the learner and the tower work: cpu, cuda, or auto for a GPU if there is one.
device: auto

run:
  # With one thread, the same seed trains the same weights.
  seed: 1
  # How long to train, unless --minutes or --until says.
  minutes: 10
  # Positions between one published model and the next; fewer early on.
  generation_positions: 20000
  # Every Nth generation is kept, and rated.
  keep_every: 5
  # When that makes more than so many, N doubles, and every other one is deleted.
  keep_most: 100
  # So many of the newest are kept too.
  keep_newest: 3
  # Stored games older than this many positions are deleted; 0 keeps all.
  keep_positions: 0

rules:
  # ninuki, pente, open-pente, boat-pente or chek-ro. It presets the other keys.
  name: ninuki
  # Points along each side of the board, from 9 to 19.
  # size: 19
  # Captured pairs that win the game.
  pairs_to_win: 5
  # Switch: six or more in a row count as a five.
  # overline_wins: false
  # Switch: the opponent has one move to break a five by a capture.
  # breakable_five: true
  # Switch: who may not make a double-three (none, black or both).
  # double_three_ban: black
  # Switch: Black's second stone must be outside the central 5x5.
  # second_stone_outside: false
  # Its least distance from the centre: 4 is outside 7x7. At 0 the switch decides.
  # second_stone_distance: 0
  # Switch: a five is as breakable as its whole row, and if it stands it beats the last pair.
  # boat_ending: false
  # Switch: moving into a bracket loses the pair.
  # self_capture: false

network:
  # gated, the best for CPUs; pattern, a simpler one; or tower, for GPUs.
  architecture: gated
  # Features at each point: 32, 64, 96 or 128.
  channels: 32
  # Residual blocks. Each sees further.
  blocks: 3
  # The pattern network's blocks look 1, 2 and up to so many points away, in turn.
  dilation: 1
  # Width of the pattern mapping and of the value head.
  hidden: 64

search:
  # PUCT's weight on the prior, against values from -1 to 1.
  exploration: 0.7
  # What that weight gains for each e-fold of a node's visits.
  exploration_growth: 0.4
  # How much worse than its parent an untried move is taken to be.
  first_play_reduction: 0.1
  # Above 1 flattens the priors below the root.
  policy_temperature: 1.4
  # The most moves kept at a node below the root.
  width: 24
  # Forcing moves that the threat solver may try at each leaf; 0 turns it off.
  leaf_solver_moves: 12
  # Explore more where the values below a node disagree.
  scales_by_spread: true
  # Move orders that reach the same position share its search.
  transpositions: true

selfplay:
  # Playouts a move at the start, when many quick games teach most.
  first_visits: 24
  # Playouts a move once the ramp is over.
  visits: 64
  # Positions over which the playouts rise from first_visits to visits.
  ramp_positions: 500000
  # Until then all moves are noisy, no game forks, and the learner's two weights are 1.
  young_positions: 60000
  # Moves that the Gumbel root compares; never more than a third of the playouts.
  sampled_moves: 8
  # How far searched values outweigh the priors, in choosing moves and in targets.
  value_scale: 0.25
  # Noise helps to choose the moves until so many are played; then the best is played.
  noisy_stones: 8
  # The most random stones that a game starts with.
  opening_stones: 7
  # Share of games that start from the empty board.
  empty_board_share: 0.1
  # Share that start anywhere, edges too, even or not. The rest start balanced.
  uneven_share: 0.05
  # Share of games that branch off the last one, before any of the shares above.
  fork_share: 0.3
  # A file of openings, such as `book export --to openings` writes.
  openings: ""
  # Share of games that start from that file, if there is one.
  openings_share: 0.5

window:
  # The replay window's size at the start.
  min_positions: 4000
  # It grows by this share of all the positions played.
  share: 0.25
  # And stops here. A million positions take about 60 MB.
  max_positions: 2000000

learner:
  # Positions in one step.
  batch: 128
  # Positions trained on for each one played. It paces the steps.
  reuse: 2.5
  # adamw, or muon for the hidden matrices with adamw for the rest.
  optimizer: muon
  # The rate at the start.
  learning_rate: 0.01
  # The rate is divided by the square root of 1 + steps / decay_steps.
  decay_steps: 8000
  # Decoupled, as in AdamW.
  weight_decay: 0.02
  # Published weights are a moving average over at most this many steps.
  average_steps: 400
  # The value loss's weight; the policy's is 1.
  value_weight: 2
  # The value target, from 0 (this move's search) to 1 (the game's result).
  value_lambda: 0.75
  # The priors' weight in the policy target. Below 1, moves of equal worth draw level.
  prior_weight: 0.8
  # How often a position that short tactics decide is drawn, beside the others.
  settled_weight: 0.25

rating:
  # The most CPU time that rating the checkpoints may take; 0 turns it off.
  cpu_share: 0.03
  # Playouts a move in rating games.
  visits: 64

broker:
  # What workers who outrun the learner buy: deeper (searches), less-reuse or pause.
  surplus: deeper
  # The learner's machine plays too, when it has time to spare.
  local_games: true
