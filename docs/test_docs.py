"""The `sh` blocks of a page run in order, in one folder, and every link leads somewhere."""

import os
import re
import subprocess
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent
# The pages on the solvers give the commands behind their figures, which take minutes.
RUN = ["writing-a-solver", "scoring", "gate", "suites", "boards", "results", "log", "report"]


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


def dead_links(top):
    """The links of the README and the manual to a file or a heading that is not there."""
    for page in [*top.glob("*.md"), *top.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / (path or page.name)
            if not target.exists() or anchor and anchor not in anchors(target):
                yield page.name, path, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_every_link_leads_somewhere():
    assert list(dead_links(FOLDER.parent)) == []


def test_every_link_leads_somewhere_once_installed(truce):
    subprocess.run(["cmake", "--install", truce.build, "--prefix", truce.folder],
                   check=True, capture_output=True)
    manual = truce.folder / "share/doc/truce"
    assert len(list(manual.glob("docs/*.md"))) == len(list(FOLDER.glob("*.md")))
    assert list(dead_links(manual)) == []
