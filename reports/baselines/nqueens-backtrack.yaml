# A truce baseline: the value on each instance, seed by seed.
# 37x400 is 37 on 400 seeds in a row.
schema: 2
plugin: nqueens-backtrack
options: []
suite: nqueens
suite_sha256: 416afbe9dc0adcc28e6ee9a5502f007bc926f4e153d110060c3af733379f14df
instances: [1, 4, 5, 6, 7, 8, 9, 10, 11, 12]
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
