problem: sudoku
goal: count
instances:
  - id: a
    n: 4
    record: 1
    max_solutions: 2
    puzzles: |
      1.3..4.22..3.3.1
