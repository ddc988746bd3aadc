#!/usr/bin/env python3
"""Prints a solver's figure for github-action-benchmark, or nothing if any trial fails.

    github_benchmark.py score SOLVER [ARGUMENTS FOR truce run]   # customBiggerIsBetter
    github_benchmark.py time SOLVER [ARGUMENTS FOR truce run]    # customSmallerIsBetter
"""

import json
import statistics
import subprocess
import sys

figure, *arguments = sys.argv[1:]
key, unit = {"score": ("mean_record_ratio", "of the record"),
             "time": ("time_to_record_s", "s to all records")}[figure]
done = subprocess.run(["truce", "run", *arguments, "--json"], stdout=subprocess.PIPE)
if done.returncode != 0:
    sys.exit("The run failed, so it has no figure.")

by_label: dict[str, list[float]] = {}
for run in json.loads(done.stdout)["runs"]:
    if run[key] is None:
        sys.exit(f"{run['label']} has no {figure} on seed {run['seed']}.")
    by_label.setdefault(run["label"], []).append(run[key])
print(json.dumps([
    {"name": f"{label} {figure}", "unit": unit, "value": statistics.mean(values),
     "range": f"± {statistics.pstdev(values):.2g}"} for label, values in by_label.items()]))
