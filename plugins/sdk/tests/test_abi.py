"""Version 1 of the ABI never changes. abi-1/ holds its header as released: never edit that."""

import subprocess
from pathlib import Path

import pytest

CURRENT = Path(__file__).parent.parent / "include"
FROZEN = Path(__file__).with_name("abi-1")

OFFSETS = {
    "truce_piece": dict(row=0, col=4, kind=8),
    "truce_task": dict(size=0, problem=4, goal=8, n=12, kinds=16, flags=20, threads=24,
                       given_count=28, givens=32, max_solutions=40, seed=48, budget_seconds=56),
    "truce_host": dict(size=0, keep_going=8, submit=16, report=24, option=32, fail=40),
    "truce_option": dict(name=0, default_value=8, help=16),
    "truce_plugin": dict(abi_version=0, size=4, name=8, summary=16, options=24, supports=32,
                         solve=40),
}
CONSTANTS = dict(ABI_VERSION=1, PEACEABLE=1, NQUEENS=2, SUDOKU=3, BEST=1, ALL=2, COUNT=3, TORUS=1,
                 ERROR=1, WRONG_ANSWER=2, RULE_VIOLATION=3, UNSUPPORTED=4)


@pytest.mark.parametrize("language, standard", [("c", "c99"), ("c++", "c++11"), ("c++", "c++20")])
def test_the_header_is_pedantic_and_keeps_its_layout(language, standard):
    facts = [f"offsetof({struct}, {field}) == {offset}"
             for struct, fields in OFFSETS.items() for field, offset in fields.items()]
    facts += [f"TRUCE_{name} == {value}" for name, value in CONSTANTS.items()]
    facts += ["sizeof(truce_piece) == 12", "sizeof(truce_option) == 24"]
    source = "#include <truce/plugin.h>\n" + "".join(
        f"typedef char fact_{i}[{fact} ? 1 : -1];\n" for i, fact in enumerate(facts))
    done = subprocess.run(
        ["cc", "-x", language, f"-std={standard}", "-Wall", "-Wextra", "-pedantic", "-Werror",
         "-fsyntax-only", "-I", CURRENT, "-"], input=source, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_plugin_built_against_the_frozen_header_loads(truce):
    plugin = truce.plugin('ARMIES(2); REPORT("n", task->n);',
                          flags=["-include", FROZEN / "truce/plugin.h", "-D_GNU_SOURCE"])
    (trial,) = truce.trials(plugin, "--n", 16)
    assert (trial["value"], trial["reported"]) == (2, {"n": 16})
