"""The plugin, through the real command."""

import itertools

import pytest

KNOWN = dict(enumerate([1, 2, 4, 5, 7, 9, 12, 14, 17, 21, 24, 28, 32, 37], start=3))  # A250000


def options(**values):
    return [word for key, value in values.items() for word in ("--option", f"{key}={value}")]


def solve(truce, n, budget=60, code=0, **values):
    suite = "small" if n < 16 else "official" if n <= 30 else "large"
    (trial,) = truce.trials(
        "exact", "--suite", suite, "--n", n, "--budget", budget, *options(**values), code=code)
    return trial


def pairs(trial):
    return (trial["reported"]["pairs_high"] << 32) + trial["reported"]["pairs_low"]


def brute_force(n):
    """Tries every white army, square by square, and counts the squares that it leaves safe."""
    squares = list(itertools.product(range(n), repeat=2))
    safe_from = [
        {(r, c) for r, c in squares if r != row and c != col and abs(r - row) != abs(c - col)}
        for row, col in squares]
    for size in itertools.count(1):
        armies = itertools.combinations(safe_from, size)
        if all(len(set.intersection(*army)) < size for army in armies):
            return size - 1


@pytest.mark.parametrize("n", [3, 4, 5])
def test_the_optimum_agrees_with_brute_force(truce, n):
    trial = solve(truce, n)
    assert trial["value"] == trial["reported"]["upper_bound"] == brute_force(n)


def test_with_no_options_it_finds_and_proves_the_known_values(truce):
    trials = [solve(truce, n) for n in KNOWN]
    assert {t["n"]: t["value"] for t in trials} == KNOWN
    assert {t["n"]: t["reported"]["upper_bound"] for t in trials} == KNOWN
    assert [pairs(t) for t in trials] == [4**n for n in KNOWN]


@pytest.mark.parametrize("n", KNOWN)
def test_the_search_alone_meets_the_known_value_and_rules_out_one_more(truce, n):
    met = solve(truce, n, target=KNOWN[n])
    assert (met["value"], met["reported"]["exhausted"]) == (KNOWN[n], 1)
    assert "upper_bound" not in met["reported"]

    refuted = solve(truce, n, target=KNOWN[n] + 1)
    assert (refuted["status"], refuted["value"]) == ("ok", 0)
    assert refuted["reported"]["upper_bound"] == KNOWN[n]


def test_parts_cover_everything_and_claim_no_bound(truce):
    trials = [solve(truce, 13, target=25, parts=3, part=part) for part in range(3)]
    assert sum(map(pairs, trials)) == 4**13
    for trial in trials:
        assert trial["reported"]["exhausted"] == 1
        assert "upper_bound" not in trial["reported"]


def test_the_count_of_pairs_does_not_overflow_on_the_largest_board(truce):
    assert pairs(solve(truce, 32, target=512)) == 4**32


def test_a_search_cut_short_keeps_its_board_and_claims_nothing(truce):
    trial = solve(truce, 30, budget=0.2)
    assert trial["value"] > 0
    assert trial["reported"]["exhausted"] == 0
    assert "upper_bound" not in trial["reported"]


def test_every_vector_width_finds_the_same_board(truce):
    boards = [solve(truce, 15, target=32, vector_bits=bits)["board"] for bits in (128, 256)]
    assert boards[0] == boards[1]


@pytest.mark.parametrize("name, value", [("part", 1), ("parts", 0), ("target", "many")])
def test_a_bad_option_is_named(truce, name, value):
    trial = solve(truce, 8, code=1, **{name: value})
    assert trial["status"] == "error"
    assert f"option {name} " in trial["detail"]


def test_a_board_above_32_is_unsupported(truce):
    assert solve(truce, 33, code=1)["status"] == "unsupported"
