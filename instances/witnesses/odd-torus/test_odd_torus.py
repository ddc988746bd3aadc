"""Each record of the suite `odd-torus` has a legal board, and is not shown as a published one."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).parent
SIZES = range(21, 64, 2)


@pytest.mark.parametrize("n", SIZES)
def test_a_witness_equals_the_record_and_the_docs_list_it(truce, n):
    [board] = truce.json("verify", "--torus", FOLDER / f"n{n}.txt")["boards"]
    assert (board["valid"], board["n"], board["kinds"]) == (True, n, 2)
    assert board["value"] == board["record"]
    link = f"[{board['value']}](../instances/witnesses/odd-torus/n{n}.txt)"
    assert link in (truce.root / "docs/torus.md").read_text()


def test_the_suite_has_these_sizes_and_says_whose_its_records_are(truce):
    idle = truce.plugin("host->submit(host, 0, 0);", supports="anything")
    trials = truce.trials(idle, "--suite", "odd-torus")
    assert [(t["n"], t["torus"]) for t in trials] == [(n, True) for n in SIZES]
    assert len(list(FOLDER.glob("*.txt"))) == len(SIZES)

    shown = " ".join(truce("run", idle, "--suite", "odd-torus").stdout.split())
    assert "this project's best and not a published record" in shown
    assert "best known" not in shown
