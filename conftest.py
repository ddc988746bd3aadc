"""What every end-to-end test shares: the real command, run in a folder of the test's own."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent
BUILD = Path(os.environ.get("TRUCE_BUILD_DIR", ROOT / "build")).absolute()


class Truce:
    root = ROOT
    build = BUILD
    program = BUILD / "bin/truce"

    def __init__(self, folder):
        self.folder = folder

    def command(self, *args):
        return [str(self.program), *map(str, args)]

    def __call__(self, *args, code=0, env=None, **how):
        """Runs the command, checks its exit code, and returns the finished process."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("ZT_EVAL_")}
        done = subprocess.run(
            self.command(*args), cwd=self.folder, env={**inherited, **(env or {})},
            capture_output=True, text=True, timeout=120, **how)
        assert done.returncode == code, done.stdout[-3000:] + done.stderr[-3000:]
        return done

    def json(self, *args, **how):
        return json.loads(self(*args, "--json", **how).stdout, parse_constant=pytest.fail)

    def trials(self, *args, **how):
        """The trials of all the runs that `truce run ARGS` makes."""
        return [t for run in self.json("run", *args, **how)["runs"] for t in run["trials"]]

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path


@pytest.fixture
def truce(tmp_path):
    return Truce(tmp_path)


@pytest.fixture
def shared_data():
    """Other people's boards and puzzles, which the project does not hold."""
    folder = Path(os.environ.get("TRUCE_SHARED_DATA", ROOT.parent / "shared/data"))
    if not folder.is_dir():
        pytest.skip(f"{folder} is absent")
    return folder
