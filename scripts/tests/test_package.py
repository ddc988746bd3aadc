"""The archive, made from the existing build. on-bare-debian tries it on other systems."""

import os
import re
import subprocess
from pathlib import Path

import pytest

RUNTIME = re.compile(r"lib(c|m|gcc_s|stdc\+\+)\.so")


@pytest.fixture
def tree(truce):
    """The archive, unpacked into a folder with an awkward name."""
    archive = Path(subprocess.run([truce.root / "scripts/package", truce.build, truce.folder],
                                  check=True, stdout=subprocess.PIPE, text=True).stdout.strip())
    version = truce("--version").stdout.split()[1]
    assert archive.name == f"truce-{version}-linux-{os.uname().machine}.tar.gz"
    (truce.folder / "any folder").mkdir()
    subprocess.run(["tar", "-C", truce.folder / "any folder", "-xf", archive], check=True)
    (only,) = (truce.folder / "any folder").iterdir()
    return only


def test_the_archive_needs_only_the_runtimes_and_scores_solvers(truce, tree):
    programs = [path for path in tree.rglob("*") if "bundled" not in path.parts
                and path.is_file() and path.read_bytes().startswith(b"\x7fELF")]
    assert tree / "bin/truce" in programs
    for program in programs:
        needs = subprocess.run(["ldd", program], capture_output=True, text=True).stdout
        for name, path in re.findall(r"(\S+) => (.*)", needs):
            assert RUNTIME.match(name) or path.startswith(str(tree)), f"{program} needs {path}"

    notices = (tree / "share/doc/truce/licences/SOURCES").read_text()
    for library in (tree / "lib/truce/bundled").iterdir():
        assert library.name.split(".")[0].removeprefix("lib") in notices

    truce.program = tree / "bin/truce"
    assert truce.json("run", "four-blob")["runs"][0]["official"]
    for language, solver in (("c", "c/c.c"), ("python", "python/queens.py")):
        truce("new", language, "--lang", language)
        assert truce.trials(solver, "--n", 16, "--budget", 0.2)[0]["status"] == "ok"
