# A truce baseline: the value on each instance, seed by seed.
# 37x400 is 37 on 400 seeds in a row.
schema: 2
plugin: annealing
options: []
suite: torus
suite_sha256: 1142e57a27a5de453c6bd31931237ede1bdf431cc4541178cea2db0fb2aea105
instances: [4-torus, 5-torus, 6-torus, 7-torus, 8-torus, 9-torus, 10-torus, 11-torus, 12-torus, 13-torus, 14-torus]
budget: 2s
suite_budgets: false
seed: 0
seeds: 5
threads: 1
stop_at_record: true
values:
  4-torus: [2x5]
  5-torus: [2x5]
  6-torus: [4x5]
  7-torus: [4x5]
  8-torus: [8x5]
  9-torus: [7x5]
  10-torus: [12x5]
  11-torus: [10x5]
  12-torus: [18x5]
  13-torus: [16x5]
  14-torus: [25x5]
