"""Libraries and programs from the compilers of other languages, confined."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

SOLVERS = Path(__file__).parent / "solvers"


def compile_with(truce, compiler, *args):
    if shutil.which(compiler) is None:
        pytest.skip(f"{compiler} is not installed")
    # Go keeps its compiled runtime between test runs.
    cache = Path(tempfile.gettempdir()) / f"truce-go-cache-{os.getuid()}"
    env = {"GOCACHE": str(cache), "CGO_CFLAGS": f"-I{truce.root}/plugins/sdk/include"}
    subprocess.run([compiler, *args], cwd=truce.folder, env={**os.environ, **env}, check=True)


def scores(truce, name):
    (trial,) = truce.trials(f"./{name}", "--n", 16)
    assert (trial["status"], trial["value"], trial["detail"]) == ("ok", 1, "")


def test_a_go_library(truce):
    shutil.copytree(SOLVERS / "go_library", truce.folder, dirs_exist_ok=True)
    compile_with(truce, "go", "build", "-buildvcs=false", "-buildmode=c-shared", "-o", "solver.so")
    scores(truce, "solver.so")


def test_a_go_program(truce):
    compile_with(truce, "go", "build", "-o", "solver", SOLVERS / "program.go")
    scores(truce, "solver")


def test_a_rust_program_copies_files_and_its_panic_is_read(truce):
    compile_with(truce, "rustc", "-o", "solver", SOLVERS / "program.rs")
    scores(truce, "solver")
    (trial,) = truce.trials("./solver", "--n", 17, code=1)
    assert "only even sizes" in trial["output"]


def test_openmp_is_part_of_the_runtime_with_several_threads(anyone, build):
    solver = build(
        'int size = 0; _Pragma("omp parallel num_threads(2) reduction(+: size)") ++size;'
        "ARMIES(size);", flags=["-fopenmp"])
    if len(os.sched_getaffinity(0)) > 1:
        assert anyone.trials(solver, "--n", 16, "--threads", 2)[0]["value"] == 2
    (trial,) = anyone.trials(solver, "--n", 16, code=1)
    assert trial["status"] == "rule_violation" and "--threads" in trial["detail"]
