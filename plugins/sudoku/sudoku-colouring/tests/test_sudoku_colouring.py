"""sudoku-colouring through the real command."""

import re


def test_solves_the_whole_suite(truce):
    trials = truce.trials("sudoku-colouring", "--suite", "sudoku", "--budget", 60)
    assert [t["record_ratio"] for t in trials] == [1, 1, 1, 1]


def test_agrees_with_the_generator_that_the_suite_has_one_solution_a_puzzle(truce):
    suite = (truce.root / "instances/suites/sudoku.yaml").read_text()
    for cells, count in ((16, 100), (81, 900)):
        puzzles = re.findall(rf"^ +([.1-9]{{{cells}}})$", suite, re.MULTILINE)
        path = truce.write("puzzles.txt", "\n".join(puzzles) + "\n")
        done = truce("solve", "sudoku", path, "--count", "--plugin", "sudoku-colouring")
        assert [line.split()[0] for line in done.stdout.splitlines()] == ["1"] * count
