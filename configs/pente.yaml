# The recipe of quick.yaml, for Pente as pente.org plays it. Keys that are left out keep the values
# that quick.yaml lists.

run:
  # How long to train, unless --minutes or --until says.
  minutes: 10

rules:
  # Five or more in a row win at once, nothing is banned, and Black's second stone must keep its
  # distance.
  name: pente
