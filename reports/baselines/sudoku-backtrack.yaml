# A truce baseline: the value on each instance, seed by seed.
# 37x400 is 37 on 400 seeds in a row.
schema: 2
plugin: sudoku-backtrack
options: []
suite: sudoku
suite_sha256: cb699f5a7ab9a5bafda59031e2007fbe9f36b9c2b85f46e0ba1e384ec1c860c2
instances: [4x4, 9x9-easy, 9x9-minimal, 9x9-hard]
budget: 6s
suite_budgets: false
seed: 0
seeds: 1
threads: 1
stop_at_record: true
values:
  4x4: [100]
  9x9-easy: [400]
  9x9-minimal: [400]
  9x9-hard: [100]
