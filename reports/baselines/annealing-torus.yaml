# A truce baseline: the value on each instance, seed by seed.
schema: 1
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
  4-torus: [2, 2, 2, 2, 2]
  5-torus: [2, 2, 2, 2, 2]
  6-torus: [4, 4, 4, 4, 4]
  7-torus: [4, 4, 4, 4, 4]
  8-torus: [8, 8, 8, 8, 8]
  9-torus: [7, 7, 7, 7, 7]
  10-torus: [12, 12, 12, 12, 12]
  11-torus: [10, 10, 10, 10, 10]
  12-torus: [18, 18, 18, 18, 18]
  13-torus: [16, 16, 16, 16, 16]
  14-torus: [25, 25, 25, 25, 25]
