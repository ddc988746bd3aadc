"""Suites that users write are read strictly."""

import csv
import resource

import pytest

GOOD = "name: mine\ninstances:\n  - n: 16\n    record: 37\n"


@pytest.mark.parametrize("text, complaint", [
    (GOOD + "    recrod: 3\n", ":5: unknown key 'recrod'; did you mean 'record'"),
    (GOOD + "    record: 3\n", ":5: the key 'record' is repeated"),
    (GOOD + "name: again\n", ":5: the key 'name' is repeated"),
    (GOOD + "  - {n: 16, record: 5, id: b}\n", ":5: instance 'b' repeats the one at line 3"),
    (GOOD + "    budget: .nan\n", ":5: expected a time"),
    (GOOD + "    budget: inf\n", ":5: expected a time"),
    (GOOD + '    source: "open\n  - n: 17\n    record: 42\n', ":5: this quote is not closed"),
    (GOOD + "---\ninstances: []\n", ":6: a second YAML document"),
    (GOOD + "  - {n: 17, status: proven}\n", ":5: a status needs a record"),
    (GOOD + "    checked: true\n", ":5: only a proof can be checked"),
    (GOOD.replace("37", "0"), ":4: expected a whole number from 1"),
    (GOOD.replace("37", "-3"), ":4: expected a whole number from 1"),
    (GOOD.replace("37", "37.5"), ":4: expected a whole number"),
    (GOOD.replace("16", "4097"), ":3: expected a whole number from 1 to 4096"),
    ("instances: &loop [*loop]", ":1: expected keys and values"),
    ("instances: " + "[" * 9999, "not valid YAML"),
    ("instances: []", ":1: a suite has 1 to"),
    ("", ":1: expected keys and values"),
    ("#" * (4 << 20) + "\n", "limit of 4 MiB"),
    ("problem: sudoku\ninstances:\n  - n: 4\n    record: 1\n    puzzles: |\n      11..............",
     ":6: clashing clues"),
], ids=range(20))
def test_a_mistake_is_an_error_with_file_and_line(truce, text, complaint):
    error = truce("run", "four-blob", "--suite", truce.write("mine.yaml", text), code=2).stderr
    assert "mine.yaml" in error and complaint in error


def test_numbers_are_decimal_and_any_line_ends_will_do(truce):
    text = GOOD.replace("16", "016").replace("\n", "\r\n").encode("utf-8-sig")
    (trial,) = truce.trials("four-blob", "--suite", truce.write("mine.yaml", text))
    assert (trial["n"], trial["record_ratio"]) == (16, 1)


def test_a_suite_cannot_borrow_the_official_name(truce):
    suite = truce.write("official.yaml", GOOD.replace("mine", "official"))
    assert not truce.json("run", "four-blob", "--suite", suite)["runs"][0]["official"]


@pytest.mark.parametrize("table, suites", [
    ("two_armies", ["small", "official"]), ("armies", ["armies"]), ("torus", ["torus"])])
def test_the_records_are_the_published_ones(truce, shared_data, table, suites):
    with open(shared_data / f"records/{table}.tsv") as file:
        published = [(int(row.get("armies", 2)), int(row["n"]), int(row["record"]))
                     for row in csv.DictReader(file, delimiter="\t") if row["record"] != "0"]
    idle = truce.plugin("host->submit(host, 0, 0);", supports="anything")
    ours = [t for suite in suites for t in truce.trials(idle, "--suite", suite)]
    assert [(t["kinds"], t["n"], t["record"]) for t in ours] == published


def test_a_range_says_which_sizes_the_suite_lacks(truce):
    told = truce("run", "four-blob", "--n", "14-16,30-2000000000").stderr
    assert "the suite 'official' has no instance with n = 14-15, 31-2000000000\n" in told
    assert "no instance" not in truce("run", "four-blob", "--n", "16-17").stderr


@pytest.mark.parametrize("junk", ["1,", "[],", "]", "- a\n", "a: b\n", "? a\n", '"a" ', "*a,"])
def test_junk_is_refused_in_little_memory(truce, junk):
    opening = "" if junk.endswith("\n") else "["
    suite = truce.write("junk.yaml", opening + junk * (4_000_000 // len(junk)))
    done = truce("run", "four-blob", "--suite", suite, code=2,
                 preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (99 << 20,) * 2))
    assert "junk.yaml:" in done.stderr and "more than 500000 commas" in done.stderr


def test_the_commas_of_puzzles_and_quotations_are_not_marks(truce):
    suite = truce.write("mine.yaml", f"""summary: '{"," * 600_000}'
problem: sudoku
instances:
  - n: 4
    puzzles: |
      {"-" * 600_000}
      1.3..4.22..3.3.1
    record: 1
""")
    assert truce.trials("sudoku-backtrack", "--suite", suite)[0]["value"] == 1


@pytest.mark.parametrize("source", [b"\\x01" * 1000, b"\xe9" * 1000], ids=["escapes", "latin-1"])
def test_a_suite_that_grows_when_it_is_saved_opens_again(truce, source):
    rest = "".join(f"- {{n: {n}, record: 1, source: *long}}\n" for n in range(17, 1100))
    suite = truce.write("mine.yaml", b'instances:\n- {n: 16, record: 1, source: &long "'
                        + source + b'"}\n' + rest.encode())
    truce("run", truce.plugin("host->submit(host, 0, 0);"), "--suite", suite, "--budget", 60)
    truce("verify", truce.result())
