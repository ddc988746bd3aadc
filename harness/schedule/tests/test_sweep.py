"""`truce sweep` and its shards."""

import csv
import json

import pytest

TWO = "instances: [{n: 9, record: 2}, {n: 11, record: 3}]"
# Reaches 2 with 0.5 s or more, apart from seed 0, which needs 1 s. It takes none of that time.
BY_BUDGET = "ARMIES(task->budget_seconds >= (task->seed == 0 ? 1 : 0.5) ? 2 : 1);"


def identities(document):
    return sorted((t["plugin"], t["instance"], t["seed"], t["budget_s"], t["value"])
                  for run in document["runs"] for t in run["trials"])


def test_a_sweep_finds_the_budget_that_is_enough(truce):
    plugin = truce.plugin(BY_BUDGET)
    sweep = ("sweep", plugin, "--suite", truce.write("two.yaml", TWO), "--budgets", "0.4,0.5,1")
    assert "95% hit at" in truce(*sweep, "--write-suite", "tuned.yaml").stdout
    with open(truce.result() / "summary.csv") as table:
        rows = [row for row in csv.DictReader(table) if row["n"] == "9"]
    printed = truce("report", truce.result(), "--csv", "--out", "again").stdout
    assert printed == (truce.result() / "summary.csv").read_text()
    assert [float(row["hit_share"]) for row in rows] == [0, 0.995, 1]
    assert float(rows[1]["hit_share_low"]) == pytest.approx(0.9725, abs=1e-4)
    assert float(rows[1]["mean_ratio_low"]) < float(rows[1]["mean_ratio"]) == 0.9975
    assert {float(row["sufficient_budget_s"]) for row in rows} == {0.5}

    assert [t["budget_s"] for t in truce.trials(plugin, "--suite", "tuned.yaml")] == [0.5, 6]
    assert truce.trials(plugin, "--suite", "tuned.yaml", "--budget", 2)[0]["budget_s"] == 2


def test_every_combination_runs_interleaved(truce):
    sized = truce.plugin('ARMIES(atoi(host->option(host, "size")));')
    document = truce.json("sweep", sized, "four-blob", "--option", "size=1..2,5", "--n", "16,17",
                          "--budgets", "1..10", "--seeds", 2, "--jobs", 1)
    assert len(identities(document)) == len(set(identities(document))) == 4 * 2 * 3 * 2
    for run in document["runs"]:
        assert run["trials"][0]["value"] == int(run["options"].get("size", 37))
    lines = (truce.result() / "journal.jsonl").read_text().splitlines()
    assert len({json.loads(line)["plugin"] for line in lines[1:5]}) == 4


def test_the_grace_is_not_search_time(truce):
    plugin = truce.plugin("if (task->n == 16) ARMIES(1); usleep(700000); ARMIES(2);")
    (run,) = truce.json("sweep", plugin, "--n", "16,17", "--budgets", 0.4, "--seeds", 1)["runs"]
    assert [(t["status"], t["value"]) for t in run["trials"]] == [("ok", 1), ("late", 0)]
    assert run["status"] == "ok" and run["mean_record_ratio"] == pytest.approx(1 / 37 / 2)


def test_a_late_board_is_still_verified(truce):
    plugin = truce.plugin("usleep(20000); SUBMIT({0, 0, 0})")
    document = truce.json("sweep", plugin, "--n", 16, "--budgets", "1ms", "--seeds", 1, code=1)
    assert document["runs"][0]["trials"][0]["status"] == "wrong_answer"


def test_resume_never_replaces_a_finished_trial(truce):
    plugin = truce.plugin('ARMIES(1); REPORT("exhausted", task->n == 16); REPORT("pid", getpid());')
    first = truce.json("sweep", plugin, "--n", "16,17", "--budgets", 9, "--seeds", 1)
    assert truce.trials("--resume", truce.result()) == first["runs"][0]["trials"]


def test_shards_add_up_to_the_whole(truce):
    sweep = ("sweep", truce.plugin("ARMIES(1 + task->seed);"), "--budgets", "1,2", "--seeds", 3)
    shards = [truce.json(*sweep, "--shard", f"{i}/3")["runs"][0] for i in (1, 2, 3)]
    assert {shard["mean_record_ratio"] for shard in shards} == {None}
    folders = [shard["directory"] for shard in shards]
    assert identities(truce.json("report", *folders)) == identities(truce.json(*sweep))
    truce("verify", *folders)
    assert "shard 2/3" in truce("report", folders[0], folders[2], code=1).stdout

    other = truce.json(*sweep, "--shard", "2/3", "--seed", 1)["runs"][0]["directory"]
    complaint = truce("report", folders[0], other, folders[2], code=2).stderr
    assert "mismatched" in complaint and other in complaint and "seeds" in complaint
