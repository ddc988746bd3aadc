import pytest


def anti_diagonal_colours(trial):
    """`W`, `B` or `.` for each anti-diagonal."""
    colours = {row + col: "WB"[kind] for row, col, kind in trial["board"]}
    return "".join(colours.get(line, ".") for line in range(2 * trial["n"] - 1))


def test_scores_one_in_an_official_run_with_a_crack_in_every_board(truce):
    [run] = truce.json("run", "cracked-block")["runs"]
    assert run["official"]
    assert run["mean_record_ratio"] == 1
    for trial in run["trials"]:
        assert "BWBW" in anti_diagonal_colours(trial), trial["n"]


@pytest.mark.parametrize("n, value", [(36, 189), (52, 394)])
def test_builds_selcoes_sizes_without_a_sweep(truce, n, value):
    [trial] = truce.trials("cracked-block", "--suite", "large", "--n", n)
    assert trial["value"] == value
    assert anti_diagonal_colours(trial)[n - 3:n + 1] == "BWBW"
    assert "frames" not in trial["reported"]


def test_the_crack_gains_a_queen_on_the_plain_shape(truce):
    sizes = (31, 41, 47, 69, 111)
    suite = truce.write("odd.yaml", "name: odd\nproblem: peaceable\ninstances:\n" + "".join(
        f"  - {{n: {n}, record: {7 * n * n // 48}, status: formula}}\n" for n in sizes))
    shortfall = {
        run["plugin"]: [t["record"] - t["value"] for t in run["trials"]]
        for run in truce.json("run", "cracked-block", "four-blob", "--suite", suite)["runs"]}
    assert shortfall == {"cracked-block": [0, 0, 0, 0, 0], "four-blob": [1, 1, 1, 1, 0]}
