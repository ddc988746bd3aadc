"""`truce gate`. Budgets are roomy, so that no verdict here depends on the machine's speed."""

from xml.etree import ElementTree

import pytest

PLAN = ("--n", "16-18", "--budget", 5)
STEADY = "ARMIES(5);"
WORSE_AT_17 = "ARMIES(task->n == 17 ? 4 : 5);"


@pytest.fixture(params=["plugin", "result", "file"])
def baseline(request, truce):
    base = truce.plugin(STEADY, file="base")
    if request.param == "result":
        truce("run", base, *PLAN, "--seeds", 20, "--out", "saved")
        return truce.result("saved")
    if request.param == "file":
        truce("gate", base, *PLAN, "--baseline", "base.yaml", "--update", "--out", "saved")
        return truce.folder / "base.yaml"
    return base


def test_one_queen_lost_at_one_n_fails(truce, baseline):
    gate = ("gate", truce.plugin(WORSE_AT_17), "--baseline", baseline, *PLAN)
    shown = truce(*gate, "--junit", "out/junit.xml", "--markdown", "summary.md", code=1).stdout
    assert "n = 17: lost 1.00 on average" in shown and "n = 16: lost" not in shown
    cases = ElementTree.parse(truce.folder / "out/junit.xml").iter("testcase")
    failed = [case.get("name") for case in cases if case.find("failure") is not None]
    assert failed[:2] == ["n = 17", "mean ratio"]
    assert "| n = 17 | 5.00 | 4.00 | 20/20 | FAIL |" in (truce.folder / "summary.md").read_text()
    truce(*gate, "--tolerance", 0.03)


def test_an_equal_or_better_plugin_passes(truce, baseline):
    for body in (STEADY, "ARMIES(6);", "ARMIES(4 + task->seed % 3);"):
        assert truce.json("gate", truce.plugin(body), "--baseline", baseline, *PLAN)["passed"]


def test_a_collapse_on_half_the_seeds_fails(truce, baseline):
    plugin = truce.plugin("ARMIES(task->seed % 2 ? 0 : 5);")
    assert "mean ratio: lost" in truce("gate", plugin, "--baseline", baseline, *PLAN, code=1).stdout


def test_a_gate_that_could_catch_nothing_is_refused(truce):
    late = truce.plugin("usleep(5000); ARMIES(5);")
    gate = ("gate", late, "--n", 16, "--budget", "1ms", "--baseline")
    assert "scores 0" in truce(*gate, late, code=2).stderr
    assert "scores 0" in truce(*gate, "base.yaml", "--update", code=2).stderr
    assert "below 1" in truce(*gate, late, "--tolerance", 5, code=2).stderr


def test_only_a_gate_resumes_a_gate(truce, baseline):
    gate = ("gate", truce.plugin(WORSE_AT_17), "--baseline", baseline, *PLAN)
    truce(*gate, code=1)
    truce("sweep", "--resume", truce.result(), code=2)
    truce(*gate, "--resume", truce.result(), code=1)


def test_an_update_follows_a_changed_suite(truce):
    gate = ("gate", truce.plugin(STEADY), "--baseline", "base.yaml")
    truce.write("mine.yaml", "instances: [{n: 16, record: 5}]")
    truce(*gate, "--update", "--suite", "mine.yaml", "--seeds", 3, "--budget", 5)
    truce.write("mine.yaml", "instances: [{n: 16, record: 6}]")
    assert "suite has changed" in truce(*gate, code=2).stderr
    truce(*gate, "--update")
    assert "suite mine, 1 instance, seeds 0..2" in truce(*gate).stdout


def test_one_failed_trial_fails(truce, baseline):
    plugin = truce.plugin("ARMIES(6); if (task->n == 18 && task->seed == 7) abort();")
    assert "SIGABRT" in truce("gate", plugin, "--baseline", baseline, *PLAN, code=1).stdout


def test_a_broken_baseline_plugin_fails(truce):
    broken = truce.plugin("abort();", file="broken")
    shown = truce("gate", truce.plugin(STEADY), "--baseline", broken, *PLAN, code=1).stdout
    assert "the baseline failed" in shown


@pytest.mark.parametrize("baseline", ["result", "file"], indirect=True)
def test_a_saved_baseline_fails_closed(truce, baseline):
    gate = ("gate", truce.plugin("ARMIES(7);"), "--baseline", baseline)
    assert "3 instances, seeds 0..19, budget 5s" in truce(*gate).stdout
    other = truce.write("other.yaml", "instances: [{n: 16, record: 5}]")
    for flags, words in [(["--n", "16-19"], "no values for n = 19"), (["--budget", 4], "budget"),
                         (["--suite", "official"], "n = 19"), (["--suite", other], "another suite"),
                         (["--seeds", 21], "seeds")]:
        assert words in truce(*gate, *flags, code=2).stderr

    saved = baseline if baseline.is_file() else baseline / "journal.jsonl"
    whole = saved.read_bytes()
    for length in (0, 20, len(whole) // 2, whole.rindex(b"\n", 0, -1) + 1, len(whole) - 5):
        saved.write_bytes(whole[:length])
        assert baseline.name in truce(*gate, code=2).stderr
    truce("gate", "four-blob", "--baseline", "absent.yaml", code=2)


def test_few_seeds_are_compared_value_by_value(truce):
    truce("run", truce.plugin(STEADY), *PLAN, "--out", "saved")
    gate = ("gate", truce.plugin(WORSE_AT_17), "--baseline", truce.result("saved"))
    assert "value by value" in truce(*gate, code=1).stdout


def test_time_is_judged_against_a_plugin_but_never_against_a_saved_result(truce):
    plan = ("--suite", truce.write("five.yaml", "instances: [{n: 16, record: 5}]"), "--budget", 5)
    quick, slow = truce.plugin(STEADY, file="quick"), truce.plugin("usleep(60000);" + STEADY)
    assert "slower to the record" in truce("gate", slow, "--baseline", quick, *plan, code=1).stdout
    truce("gate", quick, "--baseline", slow, *plan)
    truce("gate", quick, "--baseline", "base.yaml", "--update", *plan)
    truce("gate", slow, "--baseline", "base.yaml")


def test_an_update_changes_only_the_lines_that_moved(truce):
    truce("gate", truce.plugin(STEADY), *PLAN, "--baseline", "base.yaml", "--update")
    before = (truce.folder / "base.yaml").read_text().splitlines()
    truce("gate", truce.plugin("abort();"), "--baseline", "base.yaml", "--update", code=1)
    truce("gate", truce.plugin(WORSE_AT_17), "--baseline", "base.yaml", "--update")
    after = (truce.folder / "base.yaml").read_text().splitlines()
    assert [new for old, new in zip(before, after) if old != new] == [f"  17: {[4] * 20}"]

    precious = truce.write("notes.yaml", "not a baseline")
    truce("gate", "four-blob", "--baseline", precious, "--update", code=2)
    assert precious.read_text() == "not a baseline"
