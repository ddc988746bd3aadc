# A truce baseline: the value on each instance, seed by seed.
# 37x400 is 37 on 400 seeds in a row.
schema: 2
plugin: sudoku-grover
options: []
suite: sudoku
suite_sha256: bb9d1482b8b9006b229ee0e1f30b13c4c15c5f01a671c473ae022d2df9552900
instances: [4x4]
budget: 20s
suite_budgets: false
seed: 0
seeds: 3
threads: 1
stop_at_record: true
values:
  4x4: [100x3]
