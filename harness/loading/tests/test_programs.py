"""Stand-alone programs and scripts, which print their boards."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

SHOW = r'''
def show(n, size):
    grid = [["."] * n for _ in range(n)]
    for i in range(size):
        grid[0][i], grid[n - 1][n - 2 - i] = "W", "B"
    print("\n".join(map("".join, grid)))
'''


def script(truce, text, name="solver"):
    path = truce.write(name, text)
    path.chmod(0o755)
    return path


@pytest.mark.parametrize("flags", [[], ["-static"], ["-static-pie"]])
def test_a_program_gets_its_task_and_its_best_board_counts(anyone, flags):
    program = anyone.executable("""
        printf("got %s %s %s of %d\\n", argv[1], argv[2], argv[3], argc - 1);
        ARMIES(3); puts("a remark"); ARMIES(2); fputs("done", stderr);""", flags=flags)
    (run,) = anyone.json("run", program, "--n", 16, "--seed", 7, "--budget", "2500ms")["runs"]
    (trial,) = run["trials"]
    assert (run["plugin"], trial["status"], trial["value"]) == ("probe", "ok", 3)
    for words in ("got 16 2.5 7 of 3\n", "a remark", "done"):
        assert words in trial["output"]
    assert not trial["detail"]


def test_a_run_of_a_program_can_be_official_and_that_of_a_script_cannot(truce):
    assert truce.json("run", truce.executable("ARMIES(1);"))["runs"][0]["official"]
    path = truce.root / "harness/trial/tests/solvers/script"
    (run,) = truce.json("run", path)["runs"]
    assert run["status"] == "ok" and not run["official"] and "imports" in run["why_unofficial"]


def test_a_board_counts_when_it_is_printed_with_no_flush(anyone):
    program = anyone.executable("ARMIES(1); usleep(300000); ARMIES(2); usleep(300000); _exit(0);")
    (trial,) = anyone.trials(program, "--n", 16)
    (first, _), (second, value) = trial["improvements"]
    assert value == 2 and first < 0.2 and second > first


def test_a_python_script_is_a_program_and_a_module_with_a_first_line_is_not(anyone):
    start = "#!/usr/bin/env\tpython3\r\nimport sys\n" + SHOW
    path = script(anyone, start + "show(int(sys.argv[1]), 2)", "alone.py")
    assert anyone.trials(path, "--n", 16)[0]["value"] == 2
    path = script(anyone, start + "def queens(n, budget, seed): return [(0, 0)], [(1, 2)]", "m.py")
    assert anyone.trials(path, "--n", 16)[0]["value"] == 1


def test_args_fill_in_the_task_and_the_options(truce):
    program = truce.executable('n = 16; TIMES(argc) printf("<%s>", argv[i]); puts(""); ARMIES(1);')
    template = ("--args", "-n{n} '{budget} s' {seed} {armies}x{threads} {} --mode={mode}")
    (trial,) = truce.trials(program, "--n", 16, *template, "--option", "mode=a {n}; b")
    assert "<./probe><-n16><6 s><0><2x1><{}><--mode=a {n}; b>\n" in trial["output"]
    assert "--option mode=VALUE" in truce("run", program, *template, code=2).stderr
    assert "for programs" in truce("run", truce.plugin(""), "--trim", code=2).stderr


@pytest.mark.parametrize("ending", ["", "signal(SIGTERM, SIG_IGN);"])
def test_until_stopped_keeps_the_whole_boards_of_an_endless_program(anyone, ending):
    program = anyone.executable(ending + 'ARMIES(2); puts("WWW............."); FOREVER sleep(1);')
    (run,) = anyone.json("run", program, "--n", 16, "--budget", 0.3, "--until-stopped")["runs"]
    (trial,) = run["trials"]
    assert (trial["status"], trial["value"]) == ("ok", 2) and trial["wall_s"] >= 0.3
    assert "until stopped" in run["why_unofficial"]


def test_a_program_is_stopped_at_the_record_on_request(truce):
    suite = truce.write("low.yaml", "instances: [{n: 16, record: 2}]")
    program = truce.executable("ARMIES(2); FOREVER sleep(1);")
    (trial,) = truce.trials(program, "--suite", suite, "--stop-at-record")
    assert (trial["status"], trial["value"]) == ("ok", 2)


def test_trim_cuts_unequal_armies_and_mends_nothing_else(truce):
    program = truce.executable("show(n, 3, 2);")
    assert "unequal" in truce.trials(program, "--n", 16, code=1)[0]["detail"]
    (run,) = truce.json("run", program, "--n", 16, "--trim")["runs"]
    assert run["trials"][0]["value"] == 2 and "trimmed" in run["why_unofficial"]
    (trial,) = truce.trials(truce.executable("show(n, 15, 14);"), "--n", 16, "--trim", code=1)
    assert trial["status"] == "wrong_answer"


@pytest.mark.parametrize("body, status, words", [
    ("ARMIES(1); return 3;", "crash", "exited with code 3"),
    ("ARMIES(1); abort();", "crash", "SIGABRT"),
    ('puts("{\\"mean_record_ratio\\": 1.0}");', "no_answer", "printed no 16 x 16 board"),
    ("show(8, 1, 1);", "no_answer", "printed no 16 x 16 board"),
    ("ARMIES(2); show(n, 15, 15); ARMIES(3);", "wrong_answer", "share a"),
])
def test_each_ending_of_a_program_has_its_own_message(anyone, body, status, words):
    (trial,) = anyone.trials(anyone.executable(body), "--n", 16, code=1)
    assert (trial["status"], trial["value"]) == (status, 0) and words in trial["detail"]


def test_a_program_can_be_swept_gated_and_checked(truce):
    program = truce.executable("ARMIES(1); ARMIES(2);")
    small = ("--n", 16, "--budget", 1)
    assert "probe" in truce("sweep", program, *small, "--seeds", 2).stdout
    truce("gate", program, *small, "--baseline", "base.yaml", "--update")
    truce("gate", program, "--baseline", "base.yaml")
    worse = truce.executable("ARMIES(1);", file="worse")
    truce("gate", worse, *small, "--baseline", program, code=1)
    assert "FAIL" not in truce("check", program, "--budget", 2).stdout


def test_a_gate_takes_the_flags_that_a_program_needs(truce):
    program = truce.executable("n = atoi(argv[2]); show(n, 3, 2); FOREVER sleep(1);")
    flags = ("--args", "-n {n}", "--trim", "--until-stopped")
    gate = ("gate", program, *flags, "--baseline", "b.yaml")
    truce(*gate, "--n", 16, "--budget", 0.3, "--seeds", 2, "--update")
    truce(*gate, "--seeds", 2)


def test_a_rerun_command_repeats_the_flags(truce):
    truce.write("data.txt", "")
    flags = ("--args", "x {n}", "--trim", "--until-stopped", "--with", "data.txt")
    program = truce.executable('puts(argv[1]); return fopen("data.txt", "r") ? 5 : 6;')
    shown = truce("run", program, "--n", 16, *flags, code=1).stdout
    command = shown.split("rerun: ")[1].splitlines()[0]
    again = subprocess.run(command + " --json", shell=True, cwd=truce.folder, capture_output=True)
    (trial,) = json.loads(again.stdout)["runs"][0]["trials"]
    assert (trial["detail"], trial["output"]) == ("exited with code 5", "x\n")


def start_endless(truce, wait_until, budget):
    """Starts a program that beats a low record and never ends. Returns the run and the worker."""
    suite = truce.write("low.yaml", "instances: [{n: 16, record: 1}]")
    program = truce.executable('printf("pid %d\\n", getpid()); ARMIES(2); FOREVER sleep(1);')
    run = truce.start("run", program, "--suite", suite, "--budget", budget, "--show-output")
    pid = next(line for line in run.stderr if "] pid " in line).split()[-1]
    wait_until(lambda: list(truce.folder.glob("results/*/above-record-*.txt")))
    return run, Path("/proc") / pid


def test_a_program_dies_with_the_harness_and_its_board_survives(anyone, wait_until):
    run, worker = start_endless(anyone, wait_until, 60)
    with run:
        run.kill()
    killed = time.monotonic()
    wait_until(lambda: not worker.exists())
    assert time.monotonic() - killed < 8, "it ended by itself"
    (board,) = anyone.result().glob("above-record-*.txt")
    anyone("verify", board)


def test_a_program_is_killed_at_the_limit_while_the_harness_is_paused(truce, wait_until):
    run, worker = start_endless(truce, wait_until, 0.01)
    with run:
        run.send_signal(signal.SIGSTOP)
        paused = time.monotonic()
        try:
            wait_until(lambda: not worker.exists())
        finally:
            run.kill()
    assert time.monotonic() - paused < 8, "it ended by itself"


def test_a_program_is_given_no_puzzles(truce):
    trials = truce.trials(truce.executable(""), "--suite", "sudoku", code=1)
    assert {trial["status"] for trial in trials} == {"unsupported"}


def test_each_file_that_cannot_run_here_says_why(truce):
    foreign = bytearray(truce.plugin("").read_bytes())
    foreign[18:20] = (243).to_bytes(2, "little")
    os.mkfifo(truce.folder / "x.so")
    refusals = {
        truce.write("foreign.so", bytes(foreign)): "another processor, RISC-V",
        truce.folder / "x.so": "not a regular file",
        script(truce, "#!/usr/bin/env absent-language\n"): "absent-language, is missing",
        truce.executable("", flags=["-Wl,--dynamic-linker=" + str(truce.write("secret", ""))]):
            "dynamic linker",
    }
    for path, words in refusals.items():
        assert words in truce("run", path, code=2).stderr
    assert "not a regular file" in truce("list", env={"TRUCE_PLUGIN_PATH": truce.folder}).stdout
