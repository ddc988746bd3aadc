"""`truce solve` when its reader, its memory or its solver's claims let it down."""

import fcntl
import signal
import struct
import subprocess
import termios

import pytest

EMPTY_GRID = "." * 81
PUZZLE = "1.3..4.22..3.3.1"
CELLS = ", ".join(f"{{{i // 4}, {i % 4}, {int(d) - 1}}}" for i, d in enumerate("1234341221434321"))
ENDLESS = ("solve", "nqueens", "--n", 18, "--all")


def is_full(pipe):
    (held,) = struct.unpack("i", fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)))
    return held > fcntl.fcntl(pipe, fcntl.F_GETPIPE_SZ) - 4096


def test_it_stops_at_the_first_write_error(truce):
    done = truce(*ENDLESS, under=["sh", "-c", '"$@" >/dev/full', "sh"], code=3)
    assert done.stderr == "truce: cannot write to standard output: No space left on device\n"


def test_it_stops_when_its_reader_has_gone_and_sigpipe_is_ignored(truce):
    done = truce(*ENDLESS, under=["sh", "-c", 'trap "" PIPE; "$@" | head -n 1', "sh"])
    assert "Broken pipe" in done.stderr


def test_it_obeys_sigterm_while_its_reader_stalls(truce, wait_until):
    with subprocess.Popen(truce.command(*ENDLESS), stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT) as command:
        wait_until(lambda: is_full(command.stdout))
        command.terminate()
        assert command.wait(timeout=60) == 128 + signal.SIGTERM


def test_a_slow_reader_costs_no_answer_and_causes_no_timeout(truce):
    # The reader sleeps past 1.25 x budget + 3 s, and the list overfills every buffer on its way.
    done = truce("solve", "sudoku", "-", "--all", "--max-solutions", 60_000, "--budget", 0.5,
                 under=["bash", "-o", "pipefail", "-c", '"$@" | { sleep 4.5; wc -l; }', "bash"],
                 input=EMPTY_GRID)
    assert done.stdout == "60000\n" and "--max-solutions may have ended" in done.stderr


def test_a_solver_that_ignores_its_budget_is_still_stopped(truce):
    plugin = truce.plugin("sleep(60);", supports="anything")
    done = truce(*ENDLESS, "--plugin", plugin, "--budget", "1ms", code=1)
    assert "timeout" in done.stderr


def test_a_list_is_capped_by_memory_and_keeps_what_it_had(truce):
    listing = ("solve", "sudoku", "-", "--all", "--memory", 64)
    done = truce(*listing, input=EMPTY_GRID, code=2)
    boards = len(done.stdout.split())
    assert f"ends after {boards} boards" in done.stderr and "64 MiB that --memory" in done.stderr
    truce(*listing, "--max-solutions", boards, input=EMPTY_GRID)


@pytest.mark.parametrize("report, code, words", [
    ('REPORT("exhausted", 1);', 0, "no more is the solver's claim"),
    ('REPORT("exhausted", 0);', 1, "the solver stopped early"),
    ("", 0, "does not say whether there are more")])
def test_a_list_is_called_whole_only_if_the_solver_says_so(truce, report, code, words):
    plugin = truce.plugin(f"SUBMIT({CELLS}) {report}", supports="anything")
    done = truce("solve", "sudoku", "-", "--all", "--plugin", plugin, code=code,
                 input=f"{PUZZLE}\n" * 2)
    assert words in done.stderr and done.stdout.count("1234341221434321") == 2


def test_a_count_that_was_cut_short_is_no_claim_that_there_are_none(truce):
    plugin = truce.plugin('REPORT("count", 0); REPORT("exhausted", 0);', supports="anything")
    done = truce("solve", "sudoku", "-", "--count", "--plugin", plugin, input=PUZZLE, code=1)
    assert done.stdout == "0+ (the solver's claim)\n"


NONE = 'REPORT("exhausted", 1); REPORT("count", 0);'


@pytest.mark.parametrize("task, body", [
    ("peaceable --n 16", NONE),
    ("peaceable --n 100", NONE),
    ("peaceable --n 16 --option size=2", NONE + 'REPORT("upper_bound", 36);'),
    ("nqueens --n 16", NONE),
    ("nqueens --n 16 --all", NONE),
    ("nqueens --n 30 --count", NONE)])
def test_a_claim_that_a_known_board_refutes_is_a_contradiction(truce, task, body):
    plugin = truce.plugin(body, supports="anything")
    done = truce("solve", *task.split(), "--plugin", plugin, code=1)
    assert "contradiction" in done.stderr and done.stdout == ""


def test_a_board_is_printed_even_if_it_refutes_its_own_solver(truce):
    plugin = truce.plugin('ARMIES(3); REPORT("upper_bound", 2);')
    done = truce("solve", "peaceable", "--n", 100, "--plugin", plugin, code=1)
    assert "one of value 3 is known" in done.stderr and "value 3" in done.stdout


@pytest.mark.parametrize("task, body, shown", [
    ("--n 16", NONE + 'REPORT("upper_bound", 37);', "no board above 37"),
    ("--n 16 --option size=2", NONE, "no board in the search asked for"),
    ("--n 2", NONE, "no board in the search asked for")])
def test_a_claim_that_may_be_true_is_shown_as_a_claim(truce, task, body, shown):
    done = truce("solve", "peaceable", *task.split(), "--plugin", truce.plugin(body))
    assert done.stdout == f"{shown} (the solver's claim)\n"
