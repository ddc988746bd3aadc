"""The annealer through the real command. Runs stop at the record, so none waits for its budget."""

import pytest


def run_to_records(truce, *args):
    return truce.trials("annealing", "--stop-at-record", "--budget", 60, *args)


def suite_of(truce, *instances):
    """A suite with records that no board can reach."""
    rows = "".join(f"  - {{{instance}, record: 65536}}\n" for instance in instances)
    return truce.write("suite.yaml", f"name: unreachable\ninstances:\n{rows}")


@pytest.mark.parametrize("args, count", [
    (["--seeds", 20], 20 * 15),
    (["--suite", "small"], 13),
    (["--suite", "torus"], 27),
    (["--suite", "large", "--n", "31,47,64,128,256"], 5),
    (["--suite", "armies", "--n", "13,20,28"], 3 * 6),
    (["--suite", "armies", "--armies", 7, "--n", 25], 1),
    (["--suite", "armies", "--armies", 5, "--n", 30, "--threads", 2], 1),
], ids=["official", "small", "torus", "large", "armies", "flawed-lattice", "threads"])
def test_it_reaches_the_records(truce, args, count):
    trials = run_to_records(truce, *args)
    assert len(trials) == count
    assert [t["instance"] for t in trials if t["value"] < t["record"]] == []


def test_a_seed_fixes_the_board(truce):
    boards = [run_to_records(truce, "--n", 27, "--seed", seed)[0]["board"] for seed in (1, 1, 2)]
    assert boards[0] == boards[1] != boards[2]


def test_a_millisecond_gives_a_board_at_every_extreme(truce):
    suite = suite_of(truce, *(
        f"n: {n}, armies: {armies}, torus: {torus}"
        for n in (1, 2, 9, 256) for armies in (2, 8) for torus in ("false", "true")))
    trials = truce.trials("annealing", "--suite", suite, "--budget", "1ms")
    assert [t["status"] for t in trials] == ["ok"] * 16


def test_it_searches_until_the_budget_ends(truce):
    [trial] = truce.trials("annealing", "--n", 16, "--budget", "100ms")
    assert trial["wall_s"] >= 0.1
    assert trial["reported"]["sweeps"] > 0


def test_a_board_past_256_is_unsupported(truce):
    [trial] = truce.trials("annealing", "--suite", suite_of(truce, "n: 257"), code=1)
    assert trial["status"] == "unsupported"
