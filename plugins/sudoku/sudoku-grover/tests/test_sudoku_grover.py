"""sudoku-grover through the real command."""

import csv


def test_solves_the_small_puzzles_and_reports_the_circuit(truce):
    [trial] = truce.trials("sudoku-grover", "--suite", "sudoku", "--n", 4, "--budget", 60)
    assert trial["record_ratio"] == 1
    figures = trial["reported"]
    assert figures["qubits"] == 24  # four clues leave twelve cells
    assert figures["iterations"] > figures["measurements"] > trial["value"]
    assert 0 < figures["success_ppm"] < 1_000_000


def test_refuses_puzzles_past_its_size_and_says_why(truce):
    trials = truce.trials("sudoku-grover", "--suite", "sudoku", "--n", 9, code=1)
    assert [t["status"] for t in trials] == ["unsupported"] * 3
    assert all("at most 1048576 amplitudes" in t["detail"] for t in trials)


def test_solves_the_puzzles_of_the_q_sharp_sample(truce, shared_data):
    with open(shared_data / "sudoku/grover_puzzles.tsv") as table:
        puzzles = [row["digits"] for row in csv.DictReader(table, delimiter="\t")]
    assert len(puzzles) == 8
    for puzzle in puzzles:
        path = truce.write("puzzle.txt", puzzle + "\n")
        solution = truce("solve", "sudoku", path, "--plugin", "sudoku-grover").stdout
        assert solution == truce("solve", "sudoku", path).stdout
