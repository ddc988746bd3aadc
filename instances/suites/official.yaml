# OEIS A250000. n = 16..20 have been proven optimal since the rules were written, partly in
# unrefereed work. The rest are settled by this project's computation, also unrefereed: by two
# programs where they are marked as checked, and otherwise by one.
name: official
summary: Two armies, n = 16..30, against the published records
standard_library_only: true
solvers: [cracked-block, annealing]
instances:
  - {n: 16, record: 37, status: proven, checked: true, source: "board: Ainley 1977; proof: DiMichele and Forbes 2025"}
  - {n: 17, record: 42, status: proven, unrefereed: true, checked: true, source: "board: Ainley 1977; proof: Arevalo 2026; Davies 2026 (unrefereed)"}
  - {n: 18, record: 47, status: proven, unrefereed: true, checked: true, source: "board: Ainley 1977; proof: Arevalo 2026; Davies 2026 (unrefereed)"}
  - {n: 19, record: 52, status: proven, unrefereed: true, checked: true, source: "board: Ainley 1977; proof: Davies 2026 (unrefereed)"}
  - {n: 20, record: 58, status: proven, unrefereed: true, checked: true, source: "board: Ainley 1977; proof: Davies 2026 (unrefereed)"}
  - {n: 21, record: 64, status: settled, checked: true, source: "board: Ainley 1977; proof: this project's computation (unrefereed)"}
  - {n: 22, record: 70, status: settled, checked: true, source: "board: Ainley 1977; proof: this project's computation (unrefereed)"}
  - {n: 23, record: 77, status: settled, checked: true, source: "board: Ainley 1977; proof: this project's computation (unrefereed)"}
  - {n: 24, record: 84, status: settled, checked: true, source: "board: Ainley 1977; proof: this project's computation (unrefereed)"}
  - {n: 25, record: 91, status: settled, checked: true, source: "board: Ainley 1977; proof: this project's computation (unrefereed)"}
  - {n: 26, record: 98, status: settled, checked: true, source: "board: Ainley 1977; proof: this project's computation (unrefereed)"}
  - {n: 27, record: 106, status: settled, checked: true, source: "board: Kamenetsky 2019; proof: this project's computation (unrefereed)"}
  - {n: 28, record: 114, status: settled, checked: true, source: "board: Ainley 1977; proof: this project's computation (unrefereed)"}
  - {n: 29, record: 122, status: settled, checked: true, source: "board: Ainley 1977; proof: this project's computation (unrefereed)"}
  - {n: 30, record: 131, status: settled, checked: true, source: "board: Ainley 1977; proof: this project's computation (unrefereed)"}
