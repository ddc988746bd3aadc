"""The solvers that improve a --start board."""

import pytest


def hunt(truce, plugin, shape, record, *args):
    suite = truce.write("suite.yaml", f"name: hunt\ninstances: [{{{shape}, record: {record}}}]")
    return truce.trials(plugin, "--suite", suite, "--stop-at-record", *args)[0]


def without_a_queen_of_each_army(truce, trial):
    """Writes the trial's board less one queen an army, mirrored so that no seed would redraw it."""
    n = trial["n"]
    last = {kind: [row, col, kind] for row, col, kind in trial["board"]}
    queens = {(row, n - 1 - col, kind) for row, col, kind in trial["board"]
              if [row, col, kind] != last[kind]}
    grid = [["."] * n for _ in range(n)]
    for row, col, kind in queens:
        grid[row][col] = ("WB" if len(last) == 2 else "12345678")[kind]
    return queens, truce.write("start.txt", "".join("".join(row) + "\n" for row in grid))


@pytest.mark.parametrize("plugin, shape, record", [
    ("ruin-recreate", "n: 64", 597),
    ("annealing", "n: 64", 597),
    ("annealing", "n: 28, armies: 4", 38),
    ("annealing", "n: 24, torus: true", 72),
])
def test_it_repairs_the_start_board_and_never_ends_below_it(truce, plugin, shape, record):
    found = hunt(truce, "annealing", shape, record, "--budget", 60, "--seed", 99)
    queens, start = without_a_queen_of_each_army(truce, found)

    repaired = hunt(truce, plugin, shape, found["value"], "--start", start, "--budget", 60)
    assert repaired["value"] >= found["value"]
    assert len(queens & set(map(tuple, repaired["board"]))) > 0.8 * len(queens)

    hurried = hunt(truce, plugin, shape, 4096, "--start", start, "--budget", "0.1ms")
    assert hurried["value"] >= found["value"] - 1
