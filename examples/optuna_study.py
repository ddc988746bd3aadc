#!/usr/bin/env python3
"""Tunes the options of tunable.cpp with Optuna.

    optuna_study.py SOLVER TRIALS [ARGUMENTS FOR truce run]
"""

import json
import statistics
import subprocess
import sys

import optuna

solver, trials, *arguments = sys.argv[1:]
SEEDS = 3


def score(options: dict[str, float], first_seed: int) -> float:
    """The mean score over some seeds, or 0 if any trial fails."""
    command = ["truce", "run", solver, "--json", f"--seed={first_seed}", f"--seeds={SEEDS}"]
    command += [f"--option={name}={value}" for name, value in options.items()]
    done = subprocess.run(command + arguments, capture_output=True, text=True)
    if done.returncode == 1:
        return 0.0
    if done.returncode != 0:
        raise RuntimeError(done.stderr)
    return float(statistics.mean(r["mean_record_ratio"] for r in json.loads(done.stdout)["runs"]))


def objective(trial: optuna.Trial) -> float:
    return score({"temperature": trial.suggest_float("temperature", 0.01, 10, log=True),
                  "sweeps": trial.suggest_int("sweeps", 1, 100, log=True)}, first_seed=0)


study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=0))
study.optimize(objective, n_trials=int(trials))
if study.best_value == 0:
    sys.exit("No setting scored above 0. `truce log` lists the results.")
# The winner was partly lucky on the seeds that chose it, so report it on fresh ones.
print(json.dumps({"options": study.best_params, "score": score(study.best_params, SEEDS)}))
