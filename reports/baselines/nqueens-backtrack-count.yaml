# A truce baseline: the value on each instance, seed by seed.
# 37x400 is 37 on 400 seeds in a row.
schema: 2
plugin: nqueens-backtrack
options: []
suite: nqueens-count
suite_sha256: da05a11197cd803dacd6fb754b793e31d0bb06f1c9a765928f30ce4594681679
instances: [1, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]
budget: 6s
suite_budgets: false
seed: 0
seeds: 1
threads: 1
stop_at_record: true
values:
  1: [1]
  4: [2]
  5: [10]
  6: [4]
  7: [40]
  8: [92]
  9: [352]
  10: [724]
  11: [2680]
  12: [14200]
  13: [73712]
  14: [365596]
  15: [2279184]
  16: [14772512]
