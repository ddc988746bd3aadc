"""scripts/prove, its audit, and the summaries that the project keeps."""

import json
import os
import re
import runpy
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[4]
prove = SimpleNamespace(**runpy.run_path(str(ROOT / "scripts/prove")))


def run_prove(truce, *args):
    return subprocess.run(
        [ROOT / "scripts/prove", *map(str, args)], cwd=truce.folder, capture_output=True, text=True,
        env={**os.environ, "TRUCE_BUILD_DIR": str(truce.build)}, timeout=120)


@pytest.fixture
def runs(truce):
    """A whole proof, in two parts, that 15 queens a side do not fit on a 10 x 10 board."""
    return truce.json(
        "sweep", "exact", "--suite", "small", "--n", 10, "--budgets", "60s", "--seeds", 1,
        "--option", "target=15", "--option", "parts=2", "--option", "part=0..1")["runs"]


def test_a_proof_is_summarised_and_a_second_call_reuses_it(truce):
    first, second = (run_prove(truce, 16, "--parts", 3, "--sample", 500) for _ in range(2))
    assert first.returncode == 0, first.stderr
    summary = json.loads(first.stdout)
    assert [summary[key] for key in ("board_found", "ruled_out", "parts")] == [37, 38, 3]
    assert summary["pairs"] == 4**16
    assert second.stdout == first.stdout


@pytest.mark.parametrize("args", [[33], [12], [16, "--parts", 0], []])
def test_bad_usage_exits_with_2(truce, args):
    assert run_prove(truce, *args).returncode == 2


@pytest.mark.parametrize("damage, complaint", [
    (lambda runs: runs.pop(), "exactly once"),
    (lambda runs: runs[1]["options"].update(part="0"), "exactly once"),
    (lambda runs: runs[1]["options"].update(target="16"), "exactly once"),
    (lambda runs: runs[1]["trials"].clear(), "did not finish"),
    (lambda runs: runs[1]["trials"][0].update(status="crash"), "did not finish"),
    (lambda runs: runs[1]["trials"][0]["reported"].update(exhausted=0), "did not finish"),
    (lambda runs: runs[1]["trials"][0].update(value=15), "above the record"),
    (lambda runs: runs[1]["trials"][0]["reported"].update(pairs_low=0), "the parts cover"),
    (lambda runs: runs[1]["trials"][0]["reported"].update(branched=99), "use more parts"),
])
def test_the_audit_refuses_a_damaged_proof(runs, damage, complaint):
    damage(runs)
    with pytest.raises(prove.NotProven, match=complaint):
        figures = [trial["reported"] for trial in prove.finished_parts(runs, 10, 15)]
        prove.pairs_covered(figures, 10)
        prove.branched_pairs(figures)


def test_the_recheck_objects_to_a_pair_that_has_a_board(truce):
    (trial,) = truce.trials("exact", "--suite", "small", "--n", 12, "--option", "target=21")
    white = [(row, col) for row, col, army in trial["board"] if army == 0]
    pair = tuple(sum(1 << line for line in set(lines)) for lines in zip(*white))
    prove.recheck([pair], 12, 22)
    with pytest.raises(prove.NotProven, match="reaches 21"):
        prove.recheck([pair], 12, 21)


@pytest.mark.parametrize("name", ["official", "large"])
def test_every_settled_record_has_its_summary(name):
    suite = (ROOT / f"instances/suites/{name}.yaml").read_text()
    closed = re.findall(r"n: (\d+), record: (\d+), status: (?:settled|proven)", suite)
    assert closed
    for n, record in closed:
        summary = json.loads((ROOT / f"instances/proofs/{n}.json").read_text())
        assert summary["board_found"] == summary["ruled_out"] - 1 == int(record)
        assert summary["pairs"] == 4**int(n)
