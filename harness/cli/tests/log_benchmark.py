"""Times `truce log` and `truce run` beside 10,000 results.

    python3 harness/cli/tests/log_benchmark.py build/bin/truce [RESULTS]
"""

import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RESULTS = int(sys.argv[2]) if len(sys.argv) > 2 else 10_000
RUN = ["run", "--stop-at-record"]

with tempfile.TemporaryDirectory() as out:
    def timed(*args):
        cpu, wall = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.monotonic()
        subprocess.run([sys.argv[1], *args, "--out", out], check=True, capture_output=True)
        cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu
        return f"{time.monotonic() - wall:.2f} s ({cpu:.2f} s of CPU)"

    print("run, in an empty folder:", timed(*RUN, "annealing"))
    for plugin in ("four-blob", "cracked-block", "ruin-recreate"):
        timed(*RUN, plugin)
    originals = [journal.parent for journal in Path(out).glob("*/journal.jsonl")]
    for i in range(len(originals), RESULTS):
        shutil.copytree(originals[i % len(originals)], Path(out, f"copy-{i}"),
                        ignore=shutil.ignore_patterns("report.html"))
    print("log, reading every result for the first time:", timed("log"))
    print("log:", timed("log"))
    print("log --json:", timed("log", "--json"))
    print("run:", timed(*RUN, "annealing"))
