name: a
solvers: [b]
standard_library_only: true
instances:
  - &x {n: 8, record: 9, armies: 3, torus: no, status: proven, source: "c", budget: 1ms}
  - n: 9
    record: 1
