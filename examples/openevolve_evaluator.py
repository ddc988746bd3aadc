"""An OpenEvolve evaluator, for a program that defines queens(n, time_budget, seed).

    openevolve-run initial_program.py openevolve_evaluator.py

Set ZT_EVAL_INSTANCES and ZT_EVAL_PER_INSTANCE_SECONDS for something shorter than an official run.
"""

import json
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path


def evaluate(program_path: str) -> dict[str, float]:
    # OpenEvolve writes all candidates to one folder, where they could import each other.
    with tempfile.TemporaryDirectory() as folder:
        solver = Path(folder, "candidate").with_suffix(Path(program_path).suffix)
        shutil.copy(program_path, solver)
        done = subprocess.run(["truce", "run", solver, "--json"], capture_output=True, text=True)
    if done.returncode in (1, 2):  # a trial failed, or the program could not be loaded
        print(done.stderr)
        return {"combined_score": 0.0, "worst_ratio": 0.0}
    if done.returncode != 0:
        raise RuntimeError(done.stderr)

    runs = json.loads(done.stdout)["runs"]
    return {
        "combined_score": statistics.mean(run["mean_record_ratio"] for run in runs),
        "worst_ratio": min(trial["record_ratio"] for run in runs for trial in run["trials"]),
    }
