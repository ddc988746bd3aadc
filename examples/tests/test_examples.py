"""Each example, with a solver that works and one that fails. Optuna and irace are the real ones."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent
IRACE = shutil.which("irace", path=f"{os.environ['PATH']}:/usr/lib/R/site-library/irace/bin")
SHORT = {"ZT_EVAL_INSTANCES": "16,17", "ZT_EVAL_PER_INSTANCE_SECONDS": "1"}

ONE_PAIR = "def queens(n, time_budget, seed):\n    return [(0, 0)], [(1, 2)]\n"
ONE_PAIR_SCORE = pytest.approx((1 / 37 + 1 / 42) / 2)
BROKEN = {
    "attack at one n": ONE_PAIR.replace("(1, 2)", "(1, 18 - n)"),
    "exception": "def queens(n, time_budget, seed):\n    raise ValueError\n",
    "syntax": "def queens(:\n",
}
# It takes the tuners' options, and has its best board when it also crashes.
TREACHEROUS = """
#include <stdlib.h>
#include <truce/plugin.h>
static int32_t solve(const truce_task* task, const truce_host* host) {
  const truce_piece board[] = {{0, 0, 0}, {1, 2, 1}};
  const truce_piece better[] = {{0, 0, 0}, {5, 9, 1}, {0, 1, 0}, {5, 10, 1}};
  host->submit(host, board, 2);
  if (atof(host->option(host, "temperature")) < LIMIT) return 0;
  host->submit(host, better, 4);
  abort();
}
static const truce_option options[] = {{"temperature", "1", ""}, {"sweeps", "1", ""}, {0}};
const truce_plugin truce_entry = {1, sizeof(truce_plugin), "treacherous", "", options, 0, solve};
"""


def run(truce, *command, code=0, env=SHORT):
    path = f"{truce.program.parent}:{os.environ['PATH']}"
    done = subprocess.run([*map(str, command)], capture_output=True, timeout=300,
                          **truce.surroundings({"PATH": path, **env}))
    assert done.returncode == code, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def script(truce, name, *args, **how):
    return json.loads(run(truce, sys.executable, EXAMPLES / name, *args, **how) or "null")


def evaluate(truce, source):
    program = truce.write("tmp_candidate.py", source)
    return json.loads(run(truce, sys.executable, "-c", f"""if True:
        import json, runpy
        evaluate = runpy.run_path({str(EXAMPLES / "openevolve_evaluator.py")!r})["evaluate"]
        print(json.dumps(evaluate({str(program)!r})))""").splitlines()[-1])


def test_eval_and_the_evaluator_give_the_score(truce):
    truce.write("queens.py", ONE_PAIR)
    assert script(truce, "eval.py") == {"metric": ONE_PAIR_SCORE}
    assert evaluate(truce, ONE_PAIR) == {"combined_score": ONE_PAIR_SCORE, "worst_ratio": 1 / 42}


@pytest.mark.parametrize("fault", BROKEN)
def test_eval_and_the_evaluator_give_a_failure_zero(truce, fault):
    truce.write("queens.py", BROKEN[fault])
    assert script(truce, "eval.py", code=1) == {"metric": 0}
    assert evaluate(truce, BROKEN[fault])["combined_score"] == 0


def test_the_benchmark_has_a_figure_only_for_a_whole_run(truce):
    both = ["four-blob", "cracked-block", "--seeds", 2, "--stop-at-record"]
    assert script(truce, "github_benchmark.py", "score", *both) == [
        {"name": f"{name} score", "unit": "of the record", "value": 1, "range": "± 0"}
        for name in both[:2]]
    assert all(entry["value"] > 0 for entry in script(truce, "github_benchmark.py", "time", *both))

    slow, wrong = truce.write("a/queens.py", ONE_PAIR), truce.write("b.py", BROKEN["exception"])
    assert script(truce, "github_benchmark.py", "time", slow, code=1) is None
    assert script(truce, "github_benchmark.py", "score", wrong, code=1) is None


def test_optuna_tunes_the_example(truce):
    best = script(truce, "optuna_study.py", EXAMPLES / "tunable.cpp", 2, "--budget", "10ms")
    assert set(best["options"]) == {"temperature", "sweeps"} and 0 < best["score"] <= 1


def test_optuna_never_picks_a_setting_that_fails(truce):
    solver = truce.write("half.c", TREACHEROUS.replace("LIMIT", "0.3"))
    best = script(truce, "optuna_study.py", solver, 6)
    assert best["options"]["temperature"] < 0.3 and best["score"] == ONE_PAIR_SCORE
    assert "crash" in log_statuses(truce)
    solver = truce.write("all.c", TREACHEROUS.replace("LIMIT", "0"))
    assert script(truce, "optuna_study.py", solver, 2, code=1) is None


def log_statuses(truce):
    return [experiment["status"] for experiment in truce.json("log")["experiments"]]


def test_irace_tunes_the_example(truce):
    shutil.copytree(EXAMPLES, truce.folder / "examples")
    truce.folder /= "examples/irace"
    output = run(truce, IRACE, "--seed", 1, "--max-experiments", 12, "--iterations", 1,
                 "--first-test", 2, "--mu", 2, "--min-survival", 1, env={})
    assert re.search(r"as commandlines.*\n\d+ +--option=temperature=\S+ --option=sweeps=", output)
    assert "keep" in log_statuses(truce) and "crash" not in log_statuses(truce)


@pytest.mark.parametrize("temperature, cost", [(0.1, pytest.approx(1 - 1 / 37)), (1, float("inf"))])
def test_the_target_runner_gives_a_failure_an_infinite_cost(truce, temperature, cost):
    truce.write("half.c", TREACHEROUS.replace("LIMIT", "0.3"))
    assert float(run(truce, EXAMPLES / "irace/target-runner", 1, 1, 7, "half.c", "--n", 16,
                     f"--option=temperature={temperature}")) == cost
