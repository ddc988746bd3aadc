#!/usr/bin/env python3
"""Stands in for the original task's eval.py: run it in the folder of queens.py.

It prints {"metric": score}, and 0 for a solver that fails. The ZT_EVAL_* variables work as they
did, and any arguments go to `truce run`, such as --note for `truce log`.
"""

import json
import subprocess
import sys

done = subprocess.run(["truce", "run", "./queens.py", "--json", *sys.argv[1:]],
                      stdout=subprocess.PIPE)
runs = json.loads(done.stdout)["runs"] if done.returncode in (0, 1) else []
for trial in (trial for run in runs for trial in run["trials"] if trial["status"] != "ok"):
    print(f"n = {trial['n']}: {trial['status']}: {trial['detail']!r}", file=sys.stderr)

scores = [run["mean_record_ratio"] for run in runs] if done.returncode == 0 else [0.0]
print(json.dumps({"metric": sum(scores) / len(scores)}))
sys.exit(done.returncode)
