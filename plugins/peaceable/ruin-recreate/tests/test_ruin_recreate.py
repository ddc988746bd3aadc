import pytest


@pytest.mark.parametrize("suite", ["small", "official"])
def test_reaches_every_record(truce, suite):
    trials = truce.trials("ruin-recreate", "--suite", suite, "--seeds", 3, "--stop-at-record")
    assert {t["record_ratio"] for t in trials} == {1}


def test_the_seed_decides_the_board(truce):
    def board(seed):
        [trial] = truce.trials("ruin-recreate", "--n", 24, "--seed", seed, "--stop-at-record")
        return trial["board"]

    assert board(1) == board(1) != board(2)
