"""The `sh` blocks of a page run in order, in one folder, and every link leads somewhere."""

import os
import re
import subprocess
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent
# The pages on the solvers give the commands behind their figures, which take minutes.
RUN = ["writing-a-solver", "scoring", "gate", "suites", "boards", "results"]


@pytest.mark.alone
@pytest.mark.parametrize("page", RUN)
def test_the_commands_work(truce, page):
    script = "".join(re.findall(r"```sh\n(.*?)```", (FOLDER / f"{page}.md").read_text(), re.S))
    done = subprocess.run(
        ["bash", "-euxo", "pipefail", "-c", script], capture_output=True, timeout=120,
        **truce.surroundings({"PATH": f"{truce.program.parent}:{os.environ['PATH']}"}))
    assert script and done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    if "gdb" in script:
        assert re.search(r"#0 +solve .*climber\.c", done.stdout), done.stdout[-2000:]


def test_every_link_leads_somewhere():
    for page in [FOLDER.parent / "README.md", *FOLDER.glob("*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
