# A truce baseline: the value on each instance, seed by seed.
# 37x400 is 37 on 400 seeds in a row.
schema: 2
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
  12-k3: [10x5]
  13-k3: [12x5]
  14-k3: [14x5]
  15-k3: [16x5]
  16-k3: [18x5]
  12-k5: [4x5]
  13-k5: [6x5]
  14-k5: [6x5]
  15-k5: [9x5]
  16-k5: [9x5]
