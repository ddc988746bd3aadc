def test_scores_one_in_an_official_run(truce):
    [run] = truce.json("run", "four-blob")["runs"]
    assert run["official"]
    assert run["mean_record_ratio"] == 1


def test_small_boards_fall_short_only_where_the_best_has_another_shape(truce):
    trials = truce.trials("four-blob", "--suite", "small")
    assert {t["n"]: t["record"] - t["value"] for t in trials if t["record_ratio"] < 1} == {
        5: 1, 9: 1}


def test_reaches_the_formula_on_a_large_board(truce):
    [trial] = truce.trials("four-blob", "--suite", "large", "--n", 256)
    assert trial["value"] == 7 * 256**2 // 48
