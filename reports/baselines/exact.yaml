# A truce baseline: the value on each instance, seed by seed.
# 37x400 is 37 on 400 seeds in a row.
schema: 2
plugin: exact
options: []
suite: official
suite_sha256: e406a6dfcf01fbfbc06d73fed75bd4681f6ebec988d2054237cbbd390e19612a
instances: [16, 17, 18, 19, 20]
budget: 6s
suite_budgets: false
seed: 0
seeds: 1
threads: 1
stop_at_record: true
values:
  16: [37]
  17: [42]
  18: [47]
  19: [52]
  20: [58]
