# OEIS A250000.
name: small
summary: Two armies, n = 3..15, against proven optima
standard_library_only: true
instances:
  - {n: 3, record: 1, status: proven, checked: true, source: "board: Ainley 1977; proof: Pratt 2014 and earlier work"}
  - {n: 4, record: 2, status: proven, checked: true, source: "board: Ainley 1977; proof: Pratt 2014 and earlier work"}
  - {n: 5, record: 4, status: proven, checked: true, source: "board: Ainley 1977; proof: Pratt 2014 and earlier work"}
  - {n: 6, record: 5, status: proven, checked: true, source: "board: Ainley 1977; proof: Pratt 2014 and earlier work"}
  - {n: 7, record: 7, status: proven, checked: true, source: "board: Ainley 1977; proof: Pratt 2014 and earlier work"}
  - {n: 8, record: 9, status: proven, checked: true, source: "board: Ainley 1977; proof: Pratt 2014 and earlier work"}
  - {n: 9, record: 12, status: proven, checked: true, source: "board: Ainley 1977; proof: Pratt 2014 and earlier work"}
  - {n: 10, record: 14, status: proven, checked: true, source: "board: Ainley 1977; proof: Pratt 2014 and earlier work"}
  - {n: 11, record: 17, status: proven, checked: true, source: "board: Ainley 1977; proof: Pratt 2014 and earlier work"}
  - {n: 12, record: 21, status: proven, checked: true, source: "board: Ainley 1977; proof: Pratt 2014 and earlier work"}
  - {n: 13, record: 24, status: proven, checked: true, source: "board: Ainley 1977; proof: Pratt 2014 and earlier work"}
  - {n: 14, record: 28, status: proven, checked: true, source: "board: Ainley 1977; proof: Tabatabai 2018"}
  - {n: 15, record: 32, status: proven, checked: true, source: "board: Ainley 1977; proof: Tabatabai 2018"}
