# A truce baseline: the value on each instance, seed by seed.
# 37x400 is 37 on 400 seeds in a row.
schema: 2
plugin: annealing
options: []
suite: official
suite_sha256: b0222516370934830cc47d176946e090f16c024a9d20a42a9a9be82dc94ca303
instances: [16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30]
budget: 1s
suite_budgets: false
seed: 0
seeds: 400
threads: 1
stop_at_record: true
values:
  16: [37x400]
  17: [42x400]
  18: [47x400]
  19: [52x400]
  20: [58x400]
  21: [64x400]
  22: [70x400]
  23: [77x400]
  24: [84x400]
  25: [91x400]
  26: [98x400]
  27: [106x400]
  28: [114x400]
  29: [122x400]
  30: [131x400]
