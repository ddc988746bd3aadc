# A truce baseline: the value on each instance, seed by seed.
# 37x400 is 37 on 400 seeds in a row.
schema: 2
plugin: nqueens-mip
options: []
suite: nqueens
suite_sha256: 17b3b4177782e4ce47b12f5d082f3de80ec7d0713ac6c5953c429011a7b9174c
instances: [1, 4, 5, 6, 7]
budget: 20s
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
