name: torus
summary: Two armies on a torus, n = 4..20 and even n to 40
standard_library_only: true
instances:
  - {n: 4, torus: true, record: 2, status: proven, source: "OEIS A279405"}
  - {n: 5, torus: true, record: 2, status: proven, source: "OEIS A279405"}
  - {n: 6, torus: true, record: 4, status: proven, source: "OEIS A279405"}
  - {n: 7, torus: true, record: 4, status: proven, source: "OEIS A279405"}
  - {n: 8, torus: true, record: 8, status: proven, source: "OEIS A279405"}
  - {n: 9, torus: true, record: 7, status: proven, source: "OEIS A279405"}
  - {n: 10, torus: true, record: 12, status: proven, source: "OEIS A279405"}
  - {n: 11, torus: true, record: 10, status: proven, source: "OEIS A279405"}
  - {n: 12, torus: true, record: 18, status: proven, source: "OEIS A279405"}
  - {n: 13, torus: true, record: 16, status: proven, source: "OEIS A279405"}
  - {n: 14, torus: true, record: 25, status: proven, source: "OEIS A279405"}
  - {n: 15, torus: true, record: 20, status: proven, source: "OEIS A279405"}
  - {n: 16, torus: true, record: 32, status: proven, source: "OEIS A279405"}
  - {n: 17, torus: true, record: 28, status: proven, source: "OEIS A279405"}
  - {n: 18, torus: true, record: 42, status: proven, source: "OEIS A279405"}
  - {n: 19, torus: true, record: 32, status: settled, source: "Clinch, Drescher, Huynh and Saffidine 2024 (second-hand); proof: this project's computation (unrefereed)"}
  - {n: 20, torus: true, record: 51, status: proven, unrefereed: true, source: "Harries 2026 (unrefereed)"}
  - {n: 22, torus: true, record: 64, status: proven, unrefereed: true, source: "Harries 2026 (unrefereed)"}
  - {n: 24, torus: true, record: 74, status: proven, unrefereed: true, source: "Harries 2026 (unrefereed)"}
  - {n: 26, torus: true, record: 90, status: proven, unrefereed: true, source: "Harries 2026 (unrefereed)"}
  - {n: 28, torus: true, record: 101, status: proven, unrefereed: true, source: "Harries 2026 (unrefereed)"}
  - {n: 30, torus: true, record: 120, status: proven, unrefereed: true, source: "Harries 2026 (unrefereed)"}
  - {n: 32, torus: true, record: 133, status: proven, unrefereed: true, source: "Harries 2026 (unrefereed)"}
  - {n: 34, torus: true, record: 153, status: proven, unrefereed: true, source: "Harries 2026 (unrefereed)"}
  - {n: 36, torus: true, record: 170, status: proven, unrefereed: true, source: "Harries 2026 (unrefereed)"}
  - {n: 38, torus: true, record: 190, status: proven, unrefereed: true, source: "Harries 2026 (unrefereed)"}
  - {n: 40, torus: true, record: 210, status: proven, unrefereed: true, source: "Harries 2026 (unrefereed)"}
