# The yardstick is floor(7n^2/48). It is a formula and not a published record: at some n, no board
# is known to reach it. Where it is marked as settled, it has been reached and cannot be beaten.
name: large
summary: Two armies, n = 31..64, 96, 128 and 256, against the formula floor(7n^2/48)
standard_library_only: true
instances:
  - {n: 31, record: 140, status: settled, source: "floor(7n^2/48); proof: this project's computation (unrefereed)"}
  - {n: 32, record: 149, status: settled, source: "floor(7n^2/48); proof: this project's computation (unrefereed)"}
  - {n: 33, record: 158, status: formula, source: floor(7n^2/48)}
  - {n: 34, record: 168, status: formula, source: floor(7n^2/48)}
  - {n: 35, record: 178, status: formula, source: floor(7n^2/48)}
  - {n: 36, record: 189, status: formula, source: floor(7n^2/48)}
  - {n: 37, record: 199, status: formula, source: floor(7n^2/48)}
  - {n: 38, record: 210, status: formula, source: floor(7n^2/48)}
  - {n: 39, record: 221, status: formula, source: floor(7n^2/48)}
  - {n: 40, record: 233, status: formula, source: floor(7n^2/48)}
  - {n: 41, record: 245, status: formula, source: floor(7n^2/48)}
  - {n: 42, record: 257, status: formula, source: floor(7n^2/48)}
  - {n: 43, record: 269, status: formula, source: floor(7n^2/48)}
  - {n: 44, record: 282, status: formula, source: floor(7n^2/48)}
  - {n: 45, record: 295, status: formula, source: floor(7n^2/48)}
  - {n: 46, record: 308, status: formula, source: floor(7n^2/48)}
  - {n: 47, record: 322, status: formula, source: floor(7n^2/48)}
  - {n: 48, record: 336, status: formula, source: floor(7n^2/48)}
  - {n: 49, record: 350, status: formula, source: floor(7n^2/48)}
  - {n: 50, record: 364, status: formula, source: floor(7n^2/48)}
  - {n: 51, record: 379, status: formula, source: floor(7n^2/48)}
  - {n: 52, record: 394, status: formula, source: floor(7n^2/48)}
  - {n: 53, record: 409, status: formula, source: floor(7n^2/48)}
  - {n: 54, record: 425, status: formula, source: floor(7n^2/48)}
  - {n: 55, record: 441, status: formula, source: floor(7n^2/48)}
  - {n: 56, record: 457, status: formula, source: floor(7n^2/48)}
  - {n: 57, record: 473, status: formula, source: floor(7n^2/48)}
  - {n: 58, record: 490, status: formula, source: floor(7n^2/48)}
  - {n: 59, record: 507, status: formula, source: floor(7n^2/48)}
  - {n: 60, record: 525, status: formula, source: floor(7n^2/48)}
  - {n: 61, record: 542, status: formula, source: floor(7n^2/48)}
  - {n: 62, record: 560, status: formula, source: floor(7n^2/48)}
  - {n: 63, record: 578, status: formula, source: floor(7n^2/48)}
  - {n: 64, record: 597, status: formula, source: floor(7n^2/48)}
  - {n: 96, record: 1344, status: formula, source: floor(7n^2/48)}
  - {n: 128, record: 2389, status: formula, source: floor(7n^2/48)}
  - {n: 256, record: 9557, status: formula, source: floor(7n^2/48)}
