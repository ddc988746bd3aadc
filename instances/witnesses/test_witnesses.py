"""Each witness is a legal board above the published value, and the docs list it."""

from pathlib import Path

import pytest

WITNESSES = sorted(Path(__file__).parent.glob("*.txt"))


@pytest.mark.parametrize("path", WITNESSES, ids=lambda path: path.stem)
def test_a_witness_beats_the_published_value(truce, path):
    [board] = truce.json("verify", path)["boards"]
    assert board["valid"]
    assert path.stem == f"armies-{board['kinds']}-n{board['n']}"
    assert board["value"] > board["record"]
    row = "| {kinds} | {n} | {record} | [{value}](../instances/witnesses/{name}) |"
    assert row.format(**board, name=path.name) in (truce.root / "docs/annealing.md").read_text()


def test_the_docs_list_no_other_witness(truce):
    docs = (truce.root / "docs/annealing.md").read_text()
    assert docs.count("](../instances/witnesses/armies-") == len(WITNESSES) > 0
