"""The plugin, through the real command."""

import itertools

import pytest

KNOWN = dict(enumerate([2, 2, 4, 4, 8, 7, 12, 10, 18, 16, 25, 20, 32, 28], start=4))  # A279405


def solve(truce, sizes, budget=60, code=0, torus="true", **options):
    instances = "".join(f"- {{n: {n}, torus: {torus}}}\n" for n in sizes)
    suite = truce.write("open.yaml", "instances:\n" + instances)
    words = [word for key, value in options.items() for word in ("--option", f"{key}={value}")]
    return truce.trials("exact-torus", "--suite", suite, "--budget", budget, *words, code=code)


def brute_force(n):
    """Tries every white army with a queen in the corner, and counts the squares left safe."""
    squares = list(itertools.product(range(n), repeat=2))
    corner, *others = [
        {(r, c) for r, c in squares
         if all(step % n for step in (r - row, c - col, r - row + c - col, r - row - c + col))}
        for row, col in squares]
    for size in itertools.count(1):
        armies = itertools.combinations(others, size - 1)
        if all(len(corner.intersection(*army)) < size for army in armies):
            return size - 1


def test_the_optimum_agrees_with_brute_force(truce):
    for trial in solve(truce, range(1, 8)):
        assert trial["value"] == trial["reported"]["upper_bound"] == brute_force(trial["n"])


def test_with_no_options_it_finds_and_proves_the_published_values(truce):
    trials = solve(truce, KNOWN)
    assert {t["n"]: t["value"] for t in trials} == KNOWN
    assert {t["n"]: t["reported"]["upper_bound"] for t in trials} == KNOWN
    assert [t["reported"]["pairs"] for t in trials] == [4**n for n in KNOWN]


@pytest.mark.parametrize("bits", [128, 256, 512])
@pytest.mark.parametrize("n", [9, 13, 14, 15])
def test_it_meets_the_published_value_and_rules_out_one_more(truce, n, bits):
    (met,) = solve(truce, [n], target=KNOWN[n], vector_bits=bits)
    assert (met["value"], met["reported"]["exhausted"]) == (KNOWN[n], 1)
    assert "upper_bound" not in met["reported"]

    (refuted,) = solve(truce, [n], target=KNOWN[n] + 1, vector_bits=bits)
    assert (refuted["status"], refuted["value"]) == ("ok", 0)
    assert refuted["reported"]["upper_bound"] == KNOWN[n]


def test_parts_cover_everything_and_claim_no_bound(truce):
    parts = [solve(truce, [13], target=17, parts=3, part=part)[0]["reported"] for part in range(3)]
    assert sum(part["pairs"] for part in parts) == 4**13
    assert all(part["exhausted"] == 1 and "upper_bound" not in part for part in parts)


def test_a_search_cut_short_claims_nothing(truce):
    for trial in solve(truce, [21, 27], budget=0.2):
        assert (trial["status"], trial["reported"]["exhausted"]) == ("ok", 0)
        assert "upper_bound" not in trial["reported"]


@pytest.mark.parametrize("name, value", [("part", 1), ("parts", 0), ("target", "many")])
def test_a_bad_option_is_named(truce, name, value):
    (trial,) = solve(truce, [8], code=1, **{name: value})
    assert trial["status"] == "error"
    assert f"option {name} " in trial["detail"]


@pytest.mark.parametrize("n, torus", [(28, "true"), (8, "false")])
def test_a_flat_board_or_one_above_27_is_unsupported(truce, n, torus):
    assert solve(truce, [n], code=1, torus=torus)[0]["status"] == "unsupported"
