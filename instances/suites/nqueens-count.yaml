# A count is the solver's claim: it can only be compared with the published one.
name: nqueens-count
summary: Count the N-Queens boards, n = 1 and 4..18
problem: nqueens
goal: count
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
  - {n: 15, record: 2279184, status: proven, source: OEIS A000170}
  - {n: 16, record: 14772512, status: proven, source: OEIS A000170}
  - {n: 17, record: 95815104, status: proven, source: OEIS A000170, budget: 30s}
  - {n: 18, record: 666090624, status: proven, source: OEIS A000170, budget: 180s}
