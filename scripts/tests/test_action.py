"""The GitHub action's script, on real git repositories, as a runner would call it."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
SOLVER = """
#include <truce/plugin.h>
#include "size.h"
static int32_t solve(const truce_task* task, const truce_host* host) {
  const truce_piece board[] = {{0, 0, 0}, {5, 9, 1}, {0, 1, 0}, {5, 10, 1}, {0, 2, 0}, {5, 11, 1}};
  host->submit(host, board, 2 * SIZE);
  return 0;
}
const truce_plugin truce_entry = {1, sizeof(truce_plugin), "mine", "", 0, 0, solve};
"""
ODD_PATH = "-my $(touch owned) 'solver'/`touch owned`.c"


def git(folder, *args):
    return subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@example.com", *args],
                          cwd=folder, check=True, capture_output=True, text=True).stdout.strip()


class Runner:
    """A shallow checkout of a pull request, whose base places two queens a side."""

    def __init__(self, truce, size, path="solver.c"):
        self.truce, self.path = truce, path
        origin = truce.folder / "origin"
        header = truce.write(f"origin/{path}", SOLVER).with_name("size.h")
        git(origin, "init", "-b", "main")
        for branch, queens in (("main", 2), ("change", size)):
            git(origin, "checkout", "-B", branch)
            header.write_text(f"#define SIZE {queens} /* {branch} */\n")
            git(origin, "add", ".")
            git(origin, "commit", "-m", branch)
        self.base = git(origin, "rev-parse", "main")
        git(truce.folder, "clone", "--depth=1", origin.as_uri(), "workspace")
        self.workspace = truce.folder / "workspace"

    def gate(self, code, **inputs):
        """Returns the step summary, the outputs and the log."""
        summary, outputs = self.truce.write("summary", ""), self.truce.write("outputs", "")
        how = self.truce.surroundings({
            "RUNNER_TEMP": str(self.truce.folder), "GITHUB_STEP_SUMMARY": str(summary),
            "GITHUB_OUTPUT": str(outputs), "SOLVER": self.path, "BASE": self.base,
            "ARGS": "--n 16\n--budget '1s'", **inputs})
        done = subprocess.run([ROOT / "scripts/action", "gate", self.truce.build],
                              capture_output=True, **{**how, "cwd": self.workspace})
        assert done.returncode == code, done.stdout + done.stderr
        assert git(self.workspace, "status", "--porcelain") == ""
        named = dict(line.split("=", 1) for line in outputs.read_text().splitlines())
        assert named["exit-code"] == str(code)
        return summary.read_text(), named, done.stdout


@pytest.mark.parametrize("size, code", [(3, 0), (1, 1), ("error", 2)])
def test_a_change_is_gated_against_its_base(truce, size, code):
    summary, outputs, log = Runner(truce, size).gate(code)
    assert ("could not run" in summary and "size.h" in summary) == (code == 2)
    if code != 2:
        (result,) = Path(outputs["report"]).glob("*/report.html")
        assert summary == result.with_name("summary.md").read_text()
    assert re.fullmatch(r"::stop-commands::(\S+)\n.*\n::\1::\n", log, re.S)


def test_a_users_text_is_never_run(truce):
    runner = Runner(truce, 3, ODD_PATH)
    note = "$(touch owned); `touch owned` *"
    _, outputs, _ = runner.gate(0, BASE="main", ARGS=f"--n 16 --budget 1 --note '{note}'")
    assert note in (Path(outputs["report"]) / "results.tsv").read_text()
    for base in ("$(touch owned)", "--upload-pack=touch owned"):
        assert "cannot fetch the base" in runner.gate(2, BASE=base)[0]
    assert not list(truce.folder.rglob("owned"))


def test_what_cannot_be_compared_fails_with_its_reason(truce):
    runner = Runner(truce, 3)
    git(runner.workspace, "mv", "solver.c", "new.c")
    git(runner.workspace, "commit", "-m", "Rename")
    for inputs, reason in [({"SOLVER": "new.c"}, "has no new.c to compare with"),
                           ({"SOLVER": "solver.c"}, "solver.c: no such file"),
                           ({"SOLVER": "../origin/solver.c"}, "outside the repository"),
                           ({"SOLVER": "size.h", "BASE": ""}, "set the input 'base'"),
                           ({"SOLVER": "size.h", "ARGS": "'open"}, "cannot read 'args'")]:
        assert reason in runner.gate(2, **inputs)[0]


def test_the_cache_key_follows_the_sources(truce):
    def key():
        return subprocess.run(["copy/scripts/action", "key"], check=True, capture_output=True,
                              **truce.surroundings({"RUNNER_TEMP": "/temp"})).stdout

    shutil.copytree(ROOT, truce.folder / "copy", ignore=shutil.ignore_patterns("build", ".git"))
    first = key()
    assert re.fullmatch(r"key=truce-\S+\nfolder=/temp/truce-\w+\n", first) and key() == first
    truce.write("copy/verifier/new.cpp", "")
    assert key() != first


def test_no_expression_is_pasted_into_a_shell_command():
    steps = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
    commands = [step["run"] for step in steps if "run" in step]
    assert len(commands) == 3 and not any("${{" in command for command in commands)


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_the_example_workflow_with_this_action(truce):
    workflow = (ROOT / "examples/workflow.yml").read_text()
    truce.write(".github/workflows/remote.yml", workflow)
    truce.write(".github/workflows/local.yml", workflow.replace("OWNER/truce@main", "./"))
    shutil.copy(ROOT / "action.yml", truce.folder)
    git(truce.folder, "init")
    done = subprocess.run(["actionlint"], cwd=truce.folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
