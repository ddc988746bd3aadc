"""The checks of checks.cpp can fail: they catch each fault of sabotages.py."""

import os
import re
import runpy
import subprocess
from pathlib import Path

import pytest

SABOTAGES = runpy.run_path(str(Path(__file__).with_name("sabotages.py")))["SABOTAGES"]


def failed_checks(truce, sabotage):
    done = subprocess.run(
        [truce.build / "tests/bounds_sabotaged", "--gtest_color=no", "--gtest_fail_fast",
         "--gtest_filter=-*MakeTheProofOfTheRecordFail"],
        capture_output=True, text=True, timeout=600, env={**os.environ, "SABOTAGE": sabotage})
    assert "[  PASSED  ]" in done.stdout, done.stdout + done.stderr  # a crash is not a catch
    return set(re.findall(r"\[  FAILED  \] (\w+\.\w+)", done.stdout))


def test_the_copy_passes_with_no_fault_chosen(truce):
    assert not failed_checks(truce, "")


@pytest.mark.parametrize("sabotage", SABOTAGES)
def test_a_check_catches(truce, sabotage):
    failed = failed_checks(truce, sabotage)
    assert failed
    print(f"{sabotage}: caught by", *failed)
