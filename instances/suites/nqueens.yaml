# n = 2 and 3 have no board, and so no ratio.
name: nqueens
summary: List every N-Queens board, n = 1 and 4..14
problem: nqueens
goal: all
solvers: [nqueens-backtrack]
instances:
  - {n: 1, record: 1, status: proven, source: OEIS A000170}
  - {n: 4, record: 2, status: proven, source: OEIS A000170}
  - {n: 5, record: 10, status: proven, source: OEIS A000170}
  - {n: 6, record: 4, status: proven, source: OEIS A000170}
  - {n: 7, record: 40, status: proven, source: OEIS A000170}
  - {n: 8, record: 92, status: proven, source: OEIS A000170}
  - {n: 9, record: 352, status: proven, source: OEIS A000170}
  - {n: 10, record: 724, status: proven, source: OEIS A000170}
  - {n: 11, record: 2680, status: proven, source: OEIS A000170}
  - {n: 12, record: 14200, status: proven, source: OEIS A000170}
  - {n: 13, record: 73712, status: proven, source: OEIS A000170}
  - {n: 14, record: 365596, status: proven, source: OEIS A000170}
