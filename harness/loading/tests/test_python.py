"""Solvers written as `queens(n, time_budget, seed)`."""

import shutil
import subprocess
from pathlib import Path

import pytest

PAIR = "[(0, 0)], [(1, 2)]"


def solver(truce, body, top=""):
    return truce.write("mine/queens.py", f"{top}\ndef queens(n, time_budget, seed):\n    {body}\n")


def trial_of(truce, body, top="", code=1):
    return truce.trials(solver(truce, body, top), "--n", 16, "--seed", 3, code=code)[0]


def test_a_solver_gets_its_arguments_and_its_helpers(truce):
    truce.write("mine/helper.py", "import parts.deep\nWHITE = [(0, 0)]")
    truce.write("mine/parts/deep.py", "BLACK = [[1, 2]]")
    path = solver(truce, "assert (n, time_budget, seed) == (16, 6.0, 3); "
                         "return helper.WHITE, helper.parts.deep.BLACK", "import helper")
    (run,) = truce.json("run", path, "--n", 16, "--seed", 3)["runs"]
    assert run["plugin"] == "mine" and run["trials"][0]["board"] == [[0, 0, 0], [1, 2, 1]]

    truce.write("mine/parts/deep.py", "BLACK = [[2, 1]]")
    (changed,) = truce.json("run", path, "--n", 16, "--seed", 3)["runs"]
    assert changed["plugin_sha256"] != run["plugin_sha256"]
    assert not list(truce.folder.rglob("__pycache__"))


def test_a_folder_on_the_plugin_path_goes_by_its_name(truce):
    solver(truce, f"return {PAIR}")
    for folder in (truce.folder, truce.folder / "mine"):
        assert truce.trials("mine", "--n", 16, env={"TRUCE_PLUGIN_PATH": folder})[0]["value"] == 1


def test_the_rest_of_its_folder_stays_closed(truce):
    boards = truce.write("mine/boards.txt", "a stored board")
    assert "PermissionError" in trial_of(truce, f"open({str(boards)!r})")["detail"]


def test_the_standard_library_works(anyone):
    truce = anyone
    trial = trial_of(truce, f"return {PAIR}", """
import asyncio, bz2, copy, ctypes, dataclasses, decimal, hashlib, json, logging, lzma, pickle
import multiprocessing, platform, sqlite3, ssl, statistics, sysconfig, tempfile, uuid
import pathlib, shutil, xml.etree.ElementTree, xml.sax, zlib, zoneinfo
from concurrent.futures import ThreadPoolExecutor
assert zlib.decompress(zlib.compress(hashlib.sha256().digest()))
assert sqlite3.connect(":memory:").execute("select 1").fetchone() == (1,)
assert ThreadPoolExecutor().submit(abs, -1).result() == 1
with tempfile.TemporaryFile() as file:
    file.write(b"scratch")
with tempfile.TemporaryDirectory() as folder:
    (pathlib.Path(folder) / "a").touch()
    shutil.copy(f"{folder}/a", "b")
    shutil.copytree(folder, "c/d")
assert asyncio.run(asyncio.sleep(0.001, 1)) == 1
@dataclasses.dataclass
class Square:
    row: "int"
""", code=0)
    assert (trial["value"], trial["detail"]) == (1, "")


def test_packages_within_the_standard_librarys_folder_stay_closed(truce):
    """The layout of most systems but Debian, made from the system's own interpreter."""
    ask = "import os, sys; print(os.path.realpath(sys.executable), os.path.dirname(os.__file__))"
    program, library = map(Path, subprocess.check_output(
        ["/usr/bin/python3", "-c", ask], text=True).split())
    package = truce.write(f"prefix/lib/{library.name}/site-packages/extra.py", "")
    for entry in library.iterdir():
        if not entry.name.endswith("-packages"):
            (package.parents[1] / entry.name).symlink_to(entry)
    copy = shutil.copy(program, truce.write("prefix/bin/python3", ""))
    path = solver(truce, f"open({str(package)!r})", "import sqlite3, ssl, sys; print(sys.prefix)")
    (trial,) = truce.trials(path, "--n", 16, env={"TRUCE_PYTHON": copy}, code=1)
    assert trial["output"] == f"{truce.folder}/prefix\n" and "PermissionError" in trial["detail"]
    assert "TRUCE_PYTHON" in truce("run", path, env={"TRUCE_PYTHON": "absent"}, code=2).stderr


def test_a_warning_is_kept_though_the_trial_passes(truce):
    trial = trial_of(truce, f"warnings.warn('weak fallback'); return {PAIR}", "import warnings", 0)
    assert "weak fallback" in trial["output"]


def test_threads_start_whatever_the_callers_stack_limit(truce):
    path = solver(truce, f"return {PAIR}", """import threading, time
for _ in range(10):
    threading.Thread(target=time.sleep, args=(9,)).start()""")
    truce("run", path, "--n", 16, under=["bash", "-c", 'ulimit -Ss 262144 && exec "$@"', "-"])


def test_sets_of_strings_iterate_alike_in_every_trial(truce):
    path = solver(truce, f"print(hash('queen')); return {PAIR}")
    assert len({trial["output"] for trial in truce.trials(path, "--n", "16-18")}) == 1


def test_other_tasks_are_unsupported(truce):
    trials = truce.trials(solver(truce, f"return {PAIR}"), "--suite", "torus", code=1)
    assert {trial["status"] for trial in trials} == {"unsupported"}


@pytest.mark.parametrize("top, body", [
    ("import numpy", "pass"),
    ("try:\n    import numpy\nexcept BaseException:\n    pass", f"return {PAIR}"),
    ("import importlib", "importlib.import_module('num' + 'py')"),
    ("", "exec('import numpy.linalg', {})"),
    ("import sys; sys.path.append('/usr/lib/python3/dist-packages')", "__import__('numpy')"),
])
def test_any_other_module_is_a_rule_violation(truce, top, body):
    trial = trial_of(truce, body, top)
    assert trial["status"] == "rule_violation" and "imports numpy" in trial["detail"]


def test_an_exception_is_an_error_with_its_traceback(truce):
    trial = trial_of(truce, "print('before'); return 1 / 0")
    assert trial["status"] == "error" and trial["output"] == "before\n"
    for words in ('"queens.py", line 3', "return 1 / 0", "ZeroDivisionError"):
        assert words in trial["detail"]
    assert "called exit(4)" in trial_of(truce, "exit(4)")["detail"]
    assert "SyntaxError" in trial_of(truce, "return (")["detail"]
    assert "does not define queens" in truce("run", truce.write("a.py", ""), code=2).stderr


@pytest.mark.parametrize("answer", [
    "[(0.0, 0)], [(1, 2)]", "[(False, 0)], [(1, 2)]", "[('0', 0)], [(1, 2)]",
    "[(2**32, 0)], [(1, 2)]", "[(10**5000, 0)], [(1, 2)]", "[(0, 0, 0)], [(1, 2)]", "None",
    "[(0, 0)], [(1, 2)], []", "'ab'", "[(0, 0)], [(1, 1)]", "[(0, 0)] * 300, [(1, 2)] * 300",
])
def test_a_malformed_answer_is_never_mended(truce, answer):
    assert trial_of(truce, f"return {answer}")["status"] == "wrong_answer"


def test_starting_the_interpreter_is_not_on_the_clock(truce):
    path = solver(truce, f"return {PAIR}", "import time\nassert time.process_time() > 0.002")
    trials = truce.trials(path, "--n", "16-20")
    assert min(trial["wall_s"] / trial["cpu_s"] for trial in trials) < 0.7
