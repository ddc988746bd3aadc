import pytest


@pytest.mark.parametrize("threads", [1, 2])
def test_lists_every_board_once(truce, threads):
    trials = truce.trials(
        "nqueens-backtrack", "--suite", "nqueens", "--n", "1,4-13", "--threads", threads)
    assert {t["record_ratio"] for t in trials} == {1}


@pytest.mark.parametrize("how", [("--option", "vector_bits=128"), ("--threads", 2)])
def test_counts_match_the_published_ones(truce, how):
    trials = truce.trials("nqueens-backtrack", "--suite", "nqueens-count", "--n", "1,4-15", *how)
    assert all(t["reported"]["count"] == t["record"] for t in trials)


def test_claims_no_count_when_cut_short(truce):
    [trial] = truce.trials(
        "nqueens-backtrack", "--suite", "nqueens-count", "--n", 18, "--budget", "20ms", code=1)
    assert trial["reported"]["exhausted"] == 0
    assert "count" not in trial["reported"]
