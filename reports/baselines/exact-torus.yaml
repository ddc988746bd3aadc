# A truce baseline: the value on each instance, seed by seed.
# 37x400 is 37 on 400 seeds in a row.
schema: 2
plugin: exact-torus
options: []
suite: torus
suite_sha256: 8528a1f753f5d4186192187fb74ea81f80e267b436bf4043579626040ffeda13
instances: [4-torus, 5-torus, 6-torus, 7-torus, 8-torus, 9-torus, 10-torus, 11-torus, 12-torus, 13-torus, 14-torus, 15-torus]
budget: 6s
suite_budgets: false
seed: 0
seeds: 1
threads: 1
stop_at_record: true
values:
  4-torus: [2]
  5-torus: [2]
  6-torus: [4]
  7-torus: [4]
  8-torus: [8]
  9-torus: [7]
  10-torus: [12]
  11-torus: [10]
  12-torus: [18]
  13-torus: [16]
  14-torus: [25]
  15-torus: [20]
