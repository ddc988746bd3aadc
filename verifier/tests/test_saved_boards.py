"""The boards that truce writes, and those of a saved result, read back by `truce verify`."""

import pytest

WRAPS = "...W.\n.....\nB....\n.....\n.....\n"


@pytest.fixture
def result(truce):
    truce("run", "four-blob", "--n", "16-17", "--seeds", 2)
    return truce.result()


def shapes(truce, text, code=0):
    boards = truce.json("verify", input=text, code=code)["boards"]
    return [(board["n"], board["kinds"], board["torus"], board["value"]) for board in boards]


def test_a_title_says_what_a_grid_cannot(truce):
    assert shapes(truce, "n = 5, torus\n" + WRAPS + "\n" + WRAPS, code=1) == [
        (5, 2, True, 0), (5, 2, False, 1)]
    assert shapes(truce, "Not a torus, n = 5\n" + WRAPS) == [(5, 2, False, 1)]
    assert shapes(truce, "n = 3, 3 armies\n...\n...\n...\nn = 1, value 0\n.\n") == [
        (3, 3, False, 0), (1, 2, False, 0)]
    assert "its title" in truce("verify", input="n = 6, torus\n" + WRAPS, code=2).stderr


@pytest.mark.parametrize("text, flags, shape", [
    (".W..\n...B\n.W..\n...B\n", ["--torus"], (4, 2, True, 2)),
    (".1..\n...2\n3...\n..4.\n", [], (4, 4, False, 1)),
    ("1 3 0 2\n", ["--problem", "nqueens"], (4, 1, False, 1)),
])
def test_a_printed_grid_needs_no_flags(truce, text, flags, shape):
    assert shapes(truce, truce("verify", "--grid", *flags, input=text).stdout) == [shape]


def test_each_board_of_a_result_is_a_grid(truce, result):
    everything = shapes(truce, truce("verify", result, "--grid").stdout)
    assert sorted(everything) == [(16, 2, False, 37)] * 2 + [(17, 2, False, 42)] * 2
    one = truce("verify", result, "--grid", "--n", 17, "--seed", 1, "--plugin", "four-blob").stdout
    assert shapes(truce, one) == [(17, 2, False, 42)] and "four-blob, seed 1" in one
    assert "no saved board" in truce("verify", result, "--grid", "--n", 18, code=2).stderr


def test_one_board_of_a_result_is_a_picture(truce, result):
    choices = truce("verify", result, "--svg", "--n", 16, code=2).stderr
    assert "2. four-blob, seed 1" in choices and "--board" in choices
    truce("verify", result, "--n", 16, "--board", 2, "--svg", "b.svg")
    assert (truce.folder / "b.svg").read_text().startswith("<svg")


def test_the_answers_of_a_result_are_boards(truce):
    suite = truce.write("s.yaml", "name: s\nproblem: nqueens\ngoal: all\n"
                                  "instances:\n  - {n: 6, record: 4}\n")
    truce("run", "nqueens-backtrack", "--suite", suite)
    assert shapes(truce, truce("verify", truce.result(), "--grid").stdout) == [(6, 1, False, 1)] * 4
