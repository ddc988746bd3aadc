# A truce baseline: the value on each instance, seed by seed.
schema: 1
plugin: annealing
options: []
suite: armies
suite_sha256: 76cd76844bc9250d891bb9655c9c21bfdb3c26739159d517ced8671462be7025
instances: [12-k3, 13-k3, 14-k3, 15-k3, 16-k3, 12-k5, 13-k5, 14-k5, 15-k5, 16-k5]
budget: 2s
suite_budgets: false
seed: 0
seeds: 5
threads: 1
stop_at_record: true
values:
  12-k3: [10, 10, 10, 10, 10]
  13-k3: [12, 12, 12, 12, 12]
  14-k3: [14, 14, 14, 14, 14]
  15-k3: [16, 16, 16, 16, 16]
  16-k3: [18, 18, 18, 18, 18]
  12-k5: [4, 4, 4, 4, 4]
  13-k5: [6, 6, 6, 6, 6]
  14-k5: [6, 6, 6, 6, 6]
  15-k5: [9, 9, 9, 9, 9]
  16-k5: [9, 9, 9, 9, 9]
