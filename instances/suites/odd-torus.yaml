# The best boards that this project has found. They are not published records.
# Each is in instances/witnesses/odd-torus.
name: odd-torus
summary: Two armies on a torus, odd n = 21..63, against this project's own best boards
standard_library_only: true
instances:
  - {n: 21, torus: true, record: 40, status: settled, source: "board and proof: this project's computation (unrefereed)"}
  - {n: 23, torus: true, record: 48, status: unpublished}
  - {n: 25, torus: true, record: 56, status: unpublished}
  - {n: 27, torus: true, record: 66, status: unpublished}
  - {n: 29, torus: true, record: 76, status: unpublished}
  - {n: 31, torus: true, record: 88, status: unpublished}
  - {n: 33, torus: true, record: 101, status: unpublished}
  - {n: 35, torus: true, record: 110, status: unpublished}
  - {n: 37, torus: true, record: 126, status: unpublished}
  - {n: 39, torus: true, record: 144, status: unpublished}
  - {n: 41, torus: true, record: 156, status: unpublished}
  - {n: 43, torus: true, record: 162, status: unpublished}
  - {n: 45, torus: true, record: 186, status: unpublished}
  - {n: 47, torus: true, record: 197, status: unpublished}
  - {n: 49, torus: true, record: 212, status: unpublished}
  - {n: 51, torus: true, record: 252, status: unpublished}
  - {n: 53, torus: true, record: 250, status: unpublished}
  - {n: 55, torus: true, record: 270, status: unpublished}
  - {n: 57, torus: true, record: 296, status: unpublished}
  - {n: 59, torus: true, record: 308, status: unpublished}
  - {n: 61, torus: true, record: 332, status: unpublished}
  - {n: 63, torus: true, record: 360, status: unpublished}
