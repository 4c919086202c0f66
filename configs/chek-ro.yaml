# The recipe of quick.yaml, for Chek-ro. It made the shipped model. Keys that are left out keep the
# values that quick.yaml lists.

run:
  # How long to train, unless --minutes or --until says.
  minutes: 15

rules:
  # The board is 14x14, five or more in a row win at once, and moving into a bracket loses the pair.
  name: chek-ro
