import pytest

SOLVE = ("solve", "nqueens", "--plugin", "nqueens-mip")


@pytest.fixture(autouse=True)
def needs_cbc(truce):
    if "nqueens-mip" not in truce("list").stdout:
        pytest.skip("CBC is not installed")


def test_lists_every_board_up_to_the_92_of_eight_queens(truce):
    trials = truce.trials("nqueens-mip", "--suite", "nqueens", "--n", "1,4-8", "--budget", 60)
    assert [t["value"] for t in trials] == [1, 2, 10, 4, 40, 92]


@pytest.mark.parametrize("n, limit, count", [(3, 5, 0), (6, 5, 4), (7, 9, 9)])
def test_counts_up_to_a_limit(truce, n, limit, count):
    done = truce(*SOLVE, "--n", n, "--count", "--max-solutions", limit)
    assert done.stdout.split()[0].rstrip("+") == str(count)


def test_one_board_is_all_that_it_prints(truce):
    rows = truce(*SOLVE, "--n", 20).stdout.split("\n")
    assert sum(set(row) == {".", "Q"} for row in rows) == 20


def test_claims_no_count_when_cut_short(truce):
    [trial] = truce.trials(
        "nqueens-mip", "--suite", "nqueens-count", "--n", 12, "--budget", "200ms", code=1)
    assert trial["reported"]["exhausted"] == 0
    assert "count" not in trial["reported"]
