"""The HTML report, and users' text in everything that we write."""

import csv
import json
import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

HOSTILE = "=<script>alert(1)</script> ]]> | [a](b) \x1b[2J\t'\"&"


def page_of(path):
    text = path.read_text()
    return ElementTree.fromstring(text[text.index("<main>"):text.index("</body>")])


def test_users_text_stays_text(anyone):
    plugin = anyone.plugin(
        r'printf("\xff\xfe%c\x1b[2J<img src=x>", 0); REPORT("\xff\"", 1);'
        'host->fail(host, 1, host->option(host, "size"));', name="=<script>|[a](b)\t&")
    flags = ("--n", 16, "--note", HOSTILE, "--option", f"size={HOSTILE}")
    german = {"LC_ALL": "de_DE.UTF-8"}
    sweep = ("sweep", plugin, *flags, "--seeds", 1, "--budgets", 1)
    (run,) = anyone.json(*sweep, code=1, env=german)["runs"]
    assert run["note"] == HOSTILE
    result = anyone.result()
    for line in (result / "journal.jsonl").read_text().splitlines():
        json.loads(line)

    page = page_of(result / "report.html")
    assert not page.findall(".//script") and not page.findall(".//img")
    assert "<script>alert(1)</script>" in "".join(page.itertext())
    for path, separator in ((result / "summary.csv", ","), (result.parent / "results.tsv", "\t")):
        header, row = csv.reader(path.read_text().splitlines(), delimiter=separator)
        assert len(row) == len(header) and not any(cell.startswith("=") for cell in row)

    gate = anyone("gate", plugin, "--baseline", plugin, *flags, "--seeds", 1, "--out", "g", code=1)
    assert "\x1b" not in gate.stdout + gate.stderr + anyone("report", result).stdout
    ElementTree.parse(anyone.result("g") / "junit.xml")
    assert not re.search(r"(?<!\\)[<\[]", (anyone.result("g") / "summary.md").read_text())


def test_json_is_strict_with_no_trials(truce):
    document = truce.json("run", "four-blob", "--n", 16, "--shard", "2/2")
    assert document["runs"][0]["trials"] == [] and document["runs"][0]["mean_record_ratio"] is None


def test_results_are_compared_suite_by_suite(truce):
    folders = [truce.json("run", plugin, "--n", n)["runs"][0]["directory"]
               for plugin, n in [("four-blob", 16), ("four-blob", 17), ("cracked-block", 16)]]
    truce("report", *folders, "--out", "both.html")
    page = page_of(truce.folder / "both.html")
    leaderboards = [t for t in page.iter("table") if t[0][0].text == "rank"]
    assert sorted(len(table) - 1 for table in leaderboards) == [1, 2]


def test_the_gallery_numbers_every_board(truce):
    truce("run", "nqueens-backtrack", "--suite", "nqueens", "--n", "8,9")
    galleries = {details.find("summary").text: len(details.findall(".//{*}svg"))
                 for details in page_of(truce.result() / "report.html").iter("details")}
    assert galleries["n = 8: all 92 solutions"] == 92
    assert galleries["n = 8: all 12 up to symmetry"] == 12
    assert galleries["n = 9: the first 100 of 352 solutions"] == 100


PROBE = """<script>onload = () => document.body.textContent = JSON.stringify({
  overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
  paper: getComputedStyle(document.body).backgroundColor,
  fetched: performance.getEntriesByType('resource').length,
  headings: [...document.querySelectorAll('h3')].map(h => h.textContent),
  marks: document.querySelectorAll('.failure circle').length,
  curve: document.querySelector('.wide path').getBoundingClientRect().width,
})</script>"""


@pytest.mark.parametrize("width, dark", [(1200, False), (360, True)])
def test_the_page_fits_a_screen_in_a_browser(truce, width, dark):
    browser = shutil.which("chromium") or pytest.skip("no Chromium")
    wrong = truce.plugin("SUBMIT({3, 4, 0}, {7, 8, 1})")
    truce("sweep", "four-blob", wrong, "--budgets", "1..30", "--seeds", 2, "--n", "16-19", code=1)
    # The page forbids scripts, so the probe goes into a copy without that rule.
    page = re.sub("<meta http-equiv.*", PROBE, (truce.result() / "report.html").read_text())
    narrow = truce.write("page.html", page.replace("<body>", f'<body style="width: {width}px">')
                         .replace("document.documentElement.", "document.body."))
    shown = subprocess.run(
        [browser, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         f"--user-data-dir={truce.folder}/profile", *["--no-sandbox"] * (os.geteuid() == 0),
         f"--blink-settings=preferredColorScheme={int(not dark)}", "--dump-dom", narrow.as_uri()],
        capture_output=True, text=True, timeout=100, check=True).stdout
    seen = json.loads(re.search(r'\{"overflow.*\}', shown)[0])
    assert (seen["overflow"], seen["fetched"], seen["marks"]) == (0, 0, 2 * 20)
    assert (int(re.search(r"\d+", seen["paper"])[0]) < 128) == dark
    assert seen["curve"] > width / 2
    assert {"Leaderboard", "Instances against budgets", "Boards"} < set(seen["headings"])
