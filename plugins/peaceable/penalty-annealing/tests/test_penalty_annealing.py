def test_reaches_the_records_of_small_boards(truce):
    trials = truce.trials("penalty-annealing", "--suite", "small", "--stop-at-record")
    assert {t["record_ratio"] for t in trials} == {1}


def test_has_a_legal_board_when_stopped_in_mid_cooling(truce):
    [trial] = truce.trials("penalty-annealing", "--n", 30, "--budget", "200ms")
    assert trial["status"] == "ok"
