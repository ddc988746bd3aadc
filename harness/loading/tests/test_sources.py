"""Solvers that are given as source, and the cache of their builds."""

import json
import os
import shutil

import pytest

SOLVER = """
#include <truce/plugin.h>
#include "size $#.h"
static int32_t solve(const truce_task *task, const truce_host *host) {
  const truce_piece board[] = {{0, 0, 0}, {15, 14, 1}, {0, 1, 0}, {15, 13, 1}};
  host->submit(host, board, 2 * SIZE);
  return 0;
}
const truce_plugin truce_entry = {1, sizeof(truce_plugin), "pair", "", NULL, NULL, solve};
"""
RUST_PROGRAM = """
mod size;
fn main() {
    println!(r#"{{"n": 16, "white": [[0, 0]], "black": [[15, {}]]}}"#, size::COLUMN);
}
"""


@pytest.fixture
def solver(truce, monkeypatch):
    """A C source with a header. The compiler notes each build in the file `builds`."""
    truce.write("cc", '#!/bin/sh\ncase "$*" in *-shared*) echo >>builds;; esac\nexec cc "$@"\n'
                ).chmod(0o755)
    monkeypatch.setenv("CC", str(truce.folder / "cc"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(truce.folder / "cache"))
    truce.write("my code/size $#.h", "#define SIZE 1\n")
    return truce.write("my code/pair.c", SOLVER)


def value_of(truce, source, **how):
    (trial,) = truce.trials(source, "--n", 16, **how)
    return trial["value"]


def builds(truce):
    return len((truce.folder / "builds").read_text())


def test_a_source_is_built_once_and_again_when_its_header_changes(truce, solver):
    assert [value_of(truce, solver), value_of(truce, solver), builds(truce)] == [1, 1, 1]
    truce.write("my code/size $#.h", "#define SIZE 2\n")
    assert [value_of(truce, solver), builds(truce)] == [2, 2]
    assert len(list(truce.folder.glob("cache/truce/*"))) == 1


def test_a_header_that_is_saved_during_the_build_is_not_missed(truce, solver):
    truce.write("cc", """#!/bin/sh
        cc "$@" && case "$*" in *-shared*) echo '#define SIZE 2' >'my code/size $#.h';; esac""")
    assert value_of(truce, solver) == 2


def test_every_command_takes_a_source(truce, solver):
    truce("sweep", solver, "--n", 16, "--budgets", 1, "--seeds", 1)
    rival = truce.plugin("ARMIES(1);")
    truce("gate", solver, "--baseline", rival, "--n", 16, "--seeds", 2, code=4)  # too few to decide
    assert "pair" in truce("check", solver).stdout
    assert "value 1" in truce("solve", "peaceable", "--n", 16, "--plugin", solver).stdout
    assert builds(truce) == 1


def test_a_result_resumes_without_the_cache_but_not_after_an_edit(truce, solver):
    truce("run", solver, "--n", 16)
    shutil.rmtree(truce.folder / "cache")
    truce("run", "--resume", truce.result())
    truce.write("my code/size $#.h", "#define SIZE 2\n")
    assert "has changed" in truce("run", "--resume", truce.result(), code=2).stderr


def test_a_damaged_entry_is_built_again(truce, solver):
    value_of(truce, solver)
    (entry,) = truce.folder.glob("cache/truce/*")
    entry.write_bytes(entry.read_bytes()[:-1])
    assert [value_of(truce, solver), builds(truce)] == [1, 2]


def test_a_cache_that_others_can_write_is_not_used(truce, solver):
    value_of(truce, solver)
    (truce.folder / "cache/truce").chmod(0o777)
    assert [value_of(truce, solver), builds(truce)] == [1, 2]


@pytest.mark.parametrize("home", ["", "/dev/null/absent"])
def test_it_needs_no_cache_and_leaves_nothing_behind(truce, solver, home):
    (truce.folder / "tmp").mkdir()
    env = {"XDG_CACHE_HOME": "", "HOME": home, "TMPDIR": str(truce.folder / "tmp")}
    assert value_of(truce, solver, env=env) == 1
    assert not list(truce.folder.glob("tmp/truce-build*")) and len(os.listdir(solver.parent)) == 2


def test_commands_that_build_at_once_all_succeed(truce, solver):
    commands = [truce.start("run", solver, "--n", 16, "--json") for _ in range(4)]
    runs = [json.loads(command.communicate()[0])["runs"][0] for command in commands]
    assert {(run["status"], run["plugin_sha256"]) for run in runs} == {
        ("ok", runs[0]["plugin_sha256"])}


@pytest.mark.parametrize("name, text, words", [
    ("bad.c", "int truce_entry = undeclared;", "bad.c:1:19: error:"),
    ("bad.cpp", '#include "absent.hpp"', "bad.cpp:1:10: fatal error:"),
    ("-bad.c", "int f(void); int truce_entry(void) { return f(); }", "undefined")])
def test_a_compiler_error_is_shown_as_it_is(truce, name, text, words):
    truce.write(name, text)
    told = truce("run", "--", name, code=2).stderr
    assert words in told and "could not build it" in told
    assert not (truce.folder / "results").exists()


def test_what_is_missing_is_named(truce, solver):
    assert "absent.c: No such file" in truce("run", "absent.c", code=2).stderr
    assert "cannot run no-cc" in truce("run", solver, env={"CC": "no-cc"}, code=2).stderr
    os.mkfifo(truce.folder / "pipe.c")
    assert "not a regular file" in truce("run", "pipe.c", code=2).stderr


@pytest.mark.skipif(not shutil.which("rustc"), reason="needs rustc")
def test_a_rust_program_is_built_again_when_its_module_changes(truce, solver):
    program = truce.write("my code/main.rs", RUST_PROGRAM)
    truce.write("my code/size.rs", "pub const COLUMN: i32 = 14;")
    assert value_of(truce, program) == 1
    truce.write("my code/size.rs", "pub const COLUMN: i32 = 15;")
    assert truce.trials(program, "--n", 16, code=1)[0]["status"] == "wrong_answer"
