# A truce baseline: the value on each instance, seed by seed.
schema: 1
plugin: four-blob
options: []
suite: official
suite_sha256: f0dbc4aaa6ec46e57e5e4e487cec114a75e00acaf0fc70c626969a5175f7a0fc
instances: [16, 17]
budget: 1s
suite_budgets: false
seed: 0
seeds: 20
threads: 1
stop_at_record: true
values:
  16: [37, 37, 37, 37, 37, 37, 37, 37, 37, 37, 37, 37, 37, 37, 37, 37, 37, 37, 37, 37]
  17: [42, 42, 42, 42, 42, 42, 42, 42, 42, 42, 42, 42, 42, 42, 42, 42, 42, 42, 42, 42]
