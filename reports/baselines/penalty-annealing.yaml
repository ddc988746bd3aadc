# A truce baseline: the value on each instance, seed by seed.
# 37x400 is 37 on 400 seeds in a row.
schema: 2
plugin: penalty-annealing
options: []
suite: official
suite_sha256: bdc04d63995c7cf4dcf1b5306bb599a10889ba1f8d183daacb27c04b9b7af8b9
instances: [16, 17, 18, 19]
budget: 3s
suite_budgets: false
seed: 0
seeds: 20
threads: 1
stop_at_record: true
values:
  16: [37x20]
  17: [42x20]
  18: [47x20]
  19: [52x20]
