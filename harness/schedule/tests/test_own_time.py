"""A solver is charged for its own time alone. The load here is a few bounded spinners."""

import contextlib
import json
import os
import signal
import subprocess
import time

import pytest

CORE = ["taskset", "-c", str(max(os.sched_getaffinity(0)))]
TWO = "instances: [{n: 9, record: 2}]"
WORK = """
static double cpu(clockid_t clock) {
  struct timespec t; clock_gettime(clock, &t); return t.tv_sec + t.tv_nsec / 1e9; }
static void *burn(void *ms) {
  for (double end = cpu(CLOCK_THREAD_CPUTIME_ID) + (long)ms / 1e3;
       cpu(CLOCK_THREAD_CPUTIME_ID) < end;);
  return 0; }
/* Works for so many milliseconds, if keep_going lets it. */
#define WORK(ms) TIMES(ms) { burn((void *)1); if (!host->keep_going(host)) return 0; }
#define SPAWN(t, ms) pthread_create(&t, 0, burn, (void *)ms)
"""
BY_WALL_CLOCK = """
    double end = cpu(CLOCK_MONOTONIC) + task->budget_seconds, used = cpu(CLOCK_THREAD_CPUTIME_ID);
    while (cpu(CLOCK_MONOTONIC) < end);
    ARMIES(1 + (cpu(CLOCK_THREAD_CPUTIME_ID) - used > 0.8 * task->budget_seconds));"""
STARVED = """import time
def queens(n, time_budget, seed):
    end, used = time.monotonic() + time_budget, time.process_time()
    while time.monotonic() < end:
        pass
    k = max(1, round(6 * (time.process_time() - used) / time_budget))
    return [(0, c) for c in range(k)], [(2, c + 9) for c in range(k)]
"""


@contextlib.contextmanager
def spinners():
    """Two on the core that CORE names."""
    started = [subprocess.Popen([*CORE, "sh", "-c", "ulimit -t 20; while :; do :; done"])
               for _ in range(2)]
    try:
        yield
    finally:
        for spinner in started:
            spinner.kill()
            spinner.wait()


def busy_run(truce, body, *flags, command="run", code=0):
    arguments = (command, truce.plugin(body, WORK), "--suite", truce.write("two.yaml", TWO), *flags)
    with spinners():
        return truce.json(*arguments, under=CORE, code=code)["runs"]


@pytest.mark.parametrize("work", [
    "WORK(50);", "pthread_t t; SPAWN(t, 50); pthread_join(t, 0);"], ids=["itself", "in a thread"])
def test_other_programs_are_not_on_the_clock(truce, work):
    (run,) = busy_run(truce, work + "ARMIES(2); WORK(20);", "--budget", 5)
    (trial,) = run["trials"]
    assert trial["value"] == 2 and not trial["disturbed"] and not trial["over_budget"]
    assert 0.05 <= trial["time_to_record_s"] < trial["wall_s"] - 0.05
    assert trial["waited_s"] > 0.05


def test_keep_going_gives_back_the_time_that_others_took(truce):
    runs = busy_run(truce, "ARMIES(1); WORK(40); ARMIES(2);", "--budgets", "30ms,60ms",
                    "--seeds", 3, "--shard", "1/1", command="sweep")
    trials = [trial for run in runs for trial in run["trials"] if trial["seed"] < 3]
    assert [trial["value"] for trial in trials] == [1] * 3 + [2] * 3
    assert not any(trial["disturbed"] for trial in trials)


def test_a_solver_that_goes_by_the_wall_clock_is_marked_and_resumed(truce):
    (run,) = busy_run(truce, BY_WALL_CLOCK, "--budget", 0.2)
    assert run["trials"][0]["disturbed"] and run["trials"][0]["value"] == 1
    again = truce("run", "--resume", truce.result())
    assert again.stderr.startswith("1 trial,")
    truce("verify", truce.result())
    assert len((truce.folder / "results/results.tsv").read_text().splitlines()) == 2


def test_a_solver_short_of_time_is_told_to_return_before_it_is_killed(truce):
    suite = truce.write("optimal.yaml", "instances: [{n: 9, record: 2, status: proven}]")
    plugin = truce.plugin("ARMIES(2); while (host->keep_going(host));")
    with spinners(), spinners():
        (trial,) = truce.trials(plugin, "--suite", suite, "--budget", 1.5, under=CORE)
    assert trial["wall_s"] - trial["waited_s"] < 1.5
    assert trial["status"] == "ok" and not trial["disturbed"]  # since it could have done no better


@pytest.mark.parametrize("ending", ["abort();", "SUBMIT({0, 0, 0})", "return 1;"])
def test_a_solvers_own_failure_is_never_run_again(truce, ending):
    plugin = truce.plugin(BY_WALL_CLOCK + ending, WORK)
    with spinners():
        done = truce("run", plugin, "--n", 16, "--budget", 0.05, "--json", under=CORE, code=1)
    assert "again" not in done.stderr
    assert not json.loads(done.stdout)["runs"][0]["trials"][0]["disturbed"]


QUERY = r'send(100, "\xFFtime?\xFF\xFF", 8, MSG_DONTWAIT);'
TRICKS = {
    "crowding itself": ("pthread_t t[4]; TIMES(4) SPAWN(t[i], 20); burn((void *)20);"
                        "TIMES(4) pthread_join(t[i], 0);", 0.1),
    "crowding itself and then sleeping":
        ("pthread_t t; SPAWN(t, 30); burn((void *)30); pthread_join(t, 0); usleep(40000);", 0.1),
    "sleeping": ("usleep(100000); raise(SIGCONT);", 0.1),
    "forging queries": (f"TIMES(100) {{ {QUERY} burn((void *)1); }}", 0.1),
}


@pytest.mark.parametrize("trick", TRICKS)
def test_a_solver_cannot_shorten_its_own_time(truce, trick):
    body, least = TRICKS[trick]
    (trial,) = truce.trials(truce.plugin(body + "ARMIES(1);", WORK), "--n", 16)
    assert trial["improvements"][0][0] >= least * 0.98


def test_a_late_solver_keeps_its_score_and_is_marked(truce):
    plugin = truce.plugin("ARMIES(1); usleep(400000); ARMIES(2);")
    late, in_time = (truce.trials(plugin, "--n", 16, "--budget", it)[0] for it in (0.2, 2))
    assert (late["value"], late["value_in_time"], late["over_budget"]) == (2, 1, True)
    assert (in_time["value"], in_time["value_in_time"], in_time["over_budget"]) == (2, 2, False)


@pytest.mark.parametrize("whole_tree, seconds", [(False, 0.3), (True, 0.3), (False, 4.5)])
def test_a_pause_changes_no_score(truce, wait_until, descendants, whole_tree, seconds):
    plugin = truce.plugin("ARMIES(1); usleep(700000); WORK(20); ARMIES(2);", WORK)
    with truce.start("run", plugin, "--suite", truce.write("two.yaml", TWO), "--budget", 1,
                     "--json") as command:
        wait_until(lambda: list(truce.folder.glob("results/*/running-*.json")))
        paused = [command.pid, *(descendants(command.pid) if whole_tree else [])]
        for stop in (signal.SIGSTOP, signal.SIGCONT):
            for pid in paused:
                os.kill(pid, stop)
            time.sleep(seconds * (stop == signal.SIGSTOP))
        shown, said = command.communicate()
    (trial,) = json.loads(shown)["runs"][0]["trials"]
    assert (trial["status"], trial["value"], trial["disturbed"]) == ("ok", 2, False)
    assert "paused, so it runs again" in said


def test_more_threads_than_cores_are_reported(truce):
    done = truce("run", truce.plugin("ARMIES(1);"), "--n", 16, "--threads", 3, under=CORE)
    assert "--threads 3 is more than the 1 core" in done.stderr
    assert "3 threads shared 1 core" in done.stdout


def test_a_solver_in_python_that_is_starved_says_so(truce):
    solver = truce.write("starved/queens.py", STARVED)
    with spinners():
        (trial,) = truce.trials(solver, "--n", 16, "--budget", 0.2, under=CORE)
    assert trial["disturbed"]
