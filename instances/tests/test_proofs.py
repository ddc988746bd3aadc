"""The suites, the summaries in proofs/ and docs/exact.md say the same of each proof."""

import json
import re
from pathlib import Path

import pytest

INSTANCES = Path(__file__).parent.parent


@pytest.mark.parametrize("n", range(16, 33))
def test_all_say_how_many_programs_have_shown_it(n):
    proof = json.loads((INSTANCES / f"proofs/{n}.json").read_text())
    programs = [proof[name] for name in ("exact", "checker") if proof[name]]
    assert [program["pairs"] for program in programs] == [4**n] * proof["programs"]
    assert proof["checked"] == (proof["programs"] == 2)

    suite = (INSTANCES / "suites" / ("official.yaml" if n <= 30 else "large.yaml")).read_text()
    (entry,) = re.findall(rf"\{{n: {n}, .*", suite)
    assert f"record: {proof['board_found']}," in entry
    assert ("checked: true" in entry) == proof["checked"]

    count = "two" if proof["checked"] else "one"
    row = f"| {n} | {proof['board_found']} | {proof['ruled_out']} | {count} |"
    assert row in (INSTANCES.parent / "docs/exact.md").read_text()
