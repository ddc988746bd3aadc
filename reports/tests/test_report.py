"""`truce report`, and users' text in everything that we write."""

import csv
import json
import re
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
    assert "<script" not in (result / "report.html").read_text()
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
    assert sorted(heading.text for heading in page.iter("h1"))[1:] == ["Run of four-blob"]
    assert [len(t[1]) for t in page.iter("table") if t[0][0][0].text == "rank"] == [2]
    names = [figure.get("id") for figure in page.iter("figure")]
    assert len(set(names)) == len(names) and {"reached", "reached_2"} < set(names)


def test_a_figure_is_written_by_name(truce):
    truce("run", truce.plugin("ARMIES(3);", name="<b>&"), "--n", 16)
    for flags, words in [((), "reached the record"), (("--figure", "ratio"), "Best value so far"),
                         (("--figure", "board-16"), "16 by 16 board with 6 pieces")]:
        truce("report", truce.result(), "--out", "fig.svg", *flags)
        picture = ElementTree.parse(truce.folder / "fig.svg").getroot()
        assert picture.tag == "{http://www.w3.org/2000/svg}svg"
        assert words in picture.get("aria-label")


@pytest.mark.parametrize("flags, message", [
    (("--out", "fig.svg", "--figure", "raito"), "no 'raito'; this report has reached, ratio, "),
    (("--out", "fig.png"), "writes .html and .svg files"),
    (("--out", "fig.html", "--figure", "ratio"), "--figure needs --out FILE.svg"),
])
def test_a_figure_that_cannot_be_written_is_refused(truce, flags, message):
    truce("run", "four-blob", "--n", 16)
    assert message in truce("report", truce.result(), *flags, code=2).stderr
    assert not list(truce.folder.glob("fig*"))


def test_a_folder_stands_for_the_results_that_can_be_read(truce):
    (truce.folder / "results").mkdir()
    assert "no result in it" in truce("report", "results", code=2).stderr
    for shard in ("1/2", "2/2"):
        truce("run", "four-blob", "--n", "16,17", "--shard", shard)
    truce.write("results/damaged/journal.jsonl", "{}\n")
    done = truce("report", "results", "--json")
    assert "Left out results/damaged" in done.stderr
    assert [run["mean_record_ratio"] for run in json.loads(done.stdout)["runs"]] == [1]


def test_the_gallery_numbers_every_board(truce):
    truce("run", "nqueens-backtrack", "--suite", "nqueens", "--n", "8,9")
    galleries = {details.find("summary").text: len(details.findall(".//{*}svg"))
                 for details in page_of(truce.result() / "report.html").iter("details")}
    assert galleries["n = 8: all 92 solutions"] == 92
    assert galleries["n = 8: all 92 solutions, 12 up to symmetry"] == 12
    assert galleries["n = 9: all 352 solutions (the first 100 are drawn)"] == 100


def test_a_proof_has_its_conclusion_and_no_leaderboard(truce):
    truce("prove", 8)
    truce("prove", 8, "--target", 9, code=1)
    truce("report", "results")
    page = page_of(truce.folder / "results/report.html")
    answers = {box.get("class"): box[0].text for box in page.findall("section/div/div")
               if box.get("class", "").startswith("answer")}
    assert answers["answer passed"] == "n = 8: 9 is optimal." and "answer failed" in answers
    assert not page.findall(".//table") and len(page.findall(".//figure")) == 2
