"""`truce run` and `truce list`, as a user meets them."""

import csv
import os
import pty
import subprocess

import pytest

ECHO = ('ARMIES(atoi(host->option(host, "size"))); REPORT("seed", task->seed);'
        'REPORT("ms", task->budget_seconds * 1000 + 0.5); REPORT("x", !host->option(host, "x"));')


def test_a_run_with_no_flags_is_official(truce):
    document = truce.json("run", "four-blob")
    (run,) = document["runs"]
    assert document["schema"] == 1 and run["official"] and run["mean_record_ratio"] == 1
    assert (run["plugin"], run["suite"], run["budget_s"]) == ("four-blob", "official", 6)
    assert [trial["n"] for trial in run["trials"]] == list(range(16, 31))
    for trial in run["trials"]:
        assert len(trial["board"]) == 2 * trial["value"] == 2 * trial["record"]
        assert 0 < trial["load_s"] <= trial["time_to_record_s"] <= trial["wall_s"]
    assert "\nscore 1.000 (official)\n" in truce("run", "four-blob", "--seed", 7).stdout


@pytest.mark.parametrize("flags, reason", [
    (["--n", "16-29"], "whole official suite"), (["--budget", 5], "budget"),
    (["--option", "size=2"], "options"), (["--threads", 2], "thread"),
    (["--stop-at-record"], "stopped"), (["--memory", 4096], "memory"),
    (["--option", "size=1", "--budget", "6000ms", "--n", "16-30"], ""),
])
def test_a_run_says_why_it_is_not_official(truce, flags, reason):
    (run,) = truce.json("run", truce.plugin(ECHO), *flags)["runs"]
    assert run["official"] == (reason == "") and reason in run["why_unofficial"]


def test_a_flag_wins_over_its_variable(truce):
    plugin = truce.plugin(ECHO)
    env = dict(ZT_EVAL_SEED="5", ZT_EVAL_INSTANCES="16,20", ZT_EVAL_PER_INSTANCE_SECONDS="0.5")
    trials = truce.trials(plugin, env=env)
    assert [t["n"] for t in trials] == [16, 20]
    assert trials[0]["reported"] == {"seed": 5, "ms": 500, "x": 1}
    (trial,) = truce.trials(plugin, "--n", 17, "--seed", 6, "--budget", "20ms", env=env)
    assert (trial["n"], trial["reported"]) == (17, {"seed": 6, "ms": 20, "x": 1})


def test_seeds_are_summarised_by_their_mean_and_worst(truce):
    plugin = truce.plugin("ARMIES(1 + 2 * task->seed);")
    document = truce.json("run", plugin, "--n", 16, "--seeds", 2)
    assert [run["seed"] for run in document["runs"]] == [0, 1]
    assert document["summary"][0]["mean_record_ratio"] == pytest.approx(2 / 37)
    assert document["summary"][0]["worst_record_ratio"] == pytest.approx(1 / 37)


def test_plugins_are_ranked_by_score_and_then_by_time(truce):
    suite = truce.write("two.yaml", "instances: [{n: 9, record: 2}]")
    bodies = dict(broken="abort();", weak="ARMIES(1);", slow="usleep(400000); ARMIES(2);",
                  quick="ARMIES(2);")
    plugins = [truce.plugin(body, file=name) for name, body in bodies.items()]
    summary = truce.json("run", *plugins, "--suite", suite, code=1)["summary"]
    assert [entry["plugin"] for entry in summary] == ["quick", "slow", "weak", "broken"]


def test_stop_at_record_turns_keep_going(truce):
    suite = truce.write("two.yaml", "instances: [{n: 9, record: 2}]")
    plugin = truce.plugin("ARMIES(2); while (host->keep_going(host));")
    (trial,) = truce.trials(plugin, "--suite", suite, "--budget", 100, "--stop-at-record")
    assert trial["status"] == "ok" and trial["wall_s"] < 100


@pytest.mark.parametrize("status, headline", [("best_known", "ABOVE THE RECORD"),
                                              ("proven", "CONTRADICTION")])
def test_a_board_above_its_record_is_saved_and_announced(truce, status, headline):
    suite = truce.write("low.yaml", f"instances: [{{n: 9, record: 2, status: {status}}}]")
    shown = truce("run", truce.plugin("ARMIES(3);"), "--suite", suite).stdout
    assert headline in shown and "score 1.500" in shown
    (witness,) = truce.result().glob("above-record-*")
    assert truce.json("verify", witness)["boards"][0]["value"] == 3


def test_a_bound_is_a_claim_that_a_board_can_contradict(truce):
    suite = truce.write("low.yaml", "instances: [{n: 9, record: 2}]")
    prover = truce.plugin('REPORT("upper_bound", 2); REPORT("exhausted", 1);', file="prover")
    shown = truce("run", prover, "--suite", suite).stdout
    assert "solver's claim" in shown and "at most 2" in shown and "CONTRADICTED" not in shown
    both = truce("run", prover, truce.plugin("ARMIES(3);"), "--suite", suite).stdout
    assert "CONTRADICTED: prover claims an upper bound of 2" in both


def test_every_run_adds_a_row(truce):
    truce("run", truce.plugin("ARMIES(1);"), "--n", 16, "--note", "first try")
    truce("run", truce.plugin("abort();"), "--n", 16, code=1)
    with open(truce.folder / "results/results.tsv") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert [(row["status"], row["mean_record_ratio"], row["note"]) for row in rows] == [
        ("ok", "0.027027", "first try"), ("failed", "", "")]


def test_progress_is_live_on_a_terminal_and_plain_in_a_pipe(truce):
    run = ("run", truce.plugin("ARMIES(3); usleep(400000);"), "--n", 16)
    assert "[1/1] n = 16: ok, 3 of 37\n" in truce(*run).stderr
    ours, theirs = pty.openpty()
    subprocess.run(truce.command(*run), stderr=theirs, **truce.surroundings({"TERM": "xterm"}))
    assert b"\r\x1b[K0/1 trials | n = 16: 3/37" in os.read(ours, 9999)


@pytest.mark.parametrize("words, complaint", [
    ("run anealing", "did you mean 'annealing'"),
    ("run annealing --suite oficial", "did you mean 'official'"),
    ("run annealing --option vector_bit=128", "did you mean 'vector_bits'"),
    ("rnu annealing", "did you mean 'run'"),
    ("run annealing --n 15", "no instance with 15"),
    ("run annealing --n 20-16", "--n"),
    ("run annealing --budget nan", "--budget"),
    ("run annealing --budget 0", "--budget"),
    ("run annealing --seed=-1", "--seed"),
    ("run annealing --seeds 2000000", "a plan has 1 to"),
    ("run", "name a plugin"),
])
def test_bad_usage_is_explained(truce, words, complaint):
    assert complaint in truce(*words.split(), code=2).stderr


def test_the_plugin_path_comes_before_the_bundled_plugins(truce):
    truce.plugin("ARMIES(1);", file="annealing")
    truce.write("broken.so", "")
    env = {"TRUCE_PLUGIN_PATH": f"/nowhere:{truce.folder}"}
    assert truce.trials("annealing", "--n", 16, env=env)[0]["value"] == 1
    listed = {entry["name"]: entry["summary"] for entry in truce.json("list", env=env)["plugins"]}
    assert listed["annealing"] == "for a test" and "not a plugin" in listed["broken"]
    assert "four-blob" in listed


def test_armies_and_the_torus_reach_only_plugins_that_support_them(truce):
    body = 'REPORT("kinds", task->kinds); REPORT("flags", task->flags); host->submit(host, 0, 0);'
    choice = ("--suite", "armies", "--armies", 5, "--n", 12)
    assert truce.trials(truce.plugin(body), *choice, code=1)[0]["status"] == "unsupported"
    willing = truce.plugin(body, supports="anything")
    assert truce.trials(willing, *choice)[0]["reported"] == {"kinds": 5, "flags": 0}
    (trial,) = truce.trials(willing, "--suite", "torus", "--n", 8)
    assert trial["reported"] == {"kinds": 2, "flags": 1}
