name: official
summary: Two armies, n = 16..30, against the published records
problem: peaceable
goal: best
standard_library_only: true
instances:
  - {n: 16, record: 37, status: proven, source: "board: Ainley 1977; proof: DiMichele and Forbes 2025"}
  - {n: 17, record: 42, status: proven, source: "board: Ainley 1977; proof: Arevalo 2026; Davies 2026 (unrefereed)"}
