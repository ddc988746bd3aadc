"""Files beside a solver are withheld, unless --with gives them."""

import os

import pytest

PYTHON = """import json, pathlib
FILE = pathlib.Path(__file__).with_name("size.json")
def queens(n, time_budget, seed):
    k = json.loads(FILE.read_text()) if FILE.exists() else 1
    return [(0, c) for c in range(k)], [(2, c + 9) for c in range(k)]
"""


@pytest.fixture(params=["python", "library", "program", "absolute path"])
def reader(request, anyone):
    """A solver whose value is the number in size.json, or else 1."""
    if request.param == "python":
        return anyone.write("queens.py", PYTHON)
    path = anyone.folder / "size.json" if request.param == "absolute path" else "size.json"
    build = anyone.plugin if request.param == "library" else anyone.executable
    return build(
        f'int k = 1; FILE *f = fopen("{path}", "r"); if (f) fscanf(f, "%d", &k); ARMIES(k);')


def test_a_named_file_is_withheld_aloud_until_it_is_given(anyone, reader):
    anyone.write("size.json", "4")
    anyone.write("unnamed.json", "5")
    warning = anyone("run", reader, "--n", 16).stderr
    assert "is withheld" in warning and "--with size.json" in warning and "unnamed" not in warning
    assert anyone.trials(reader, "--n", 16)[0]["value"] == 1

    given = ("run", reader, "--n", 16, "--with", "size.json")
    assert "--with" not in anyone(*given).stderr
    (first,) = anyone.json(*given)["runs"]
    anyone.write("size.json", "3")
    (second,) = anyone.json(*given)["runs"]
    assert [run["trials"][0]["value"] for run in (first, second)] == [4, 3]
    assert first["plugin_sha256"] != second["plugin_sha256"]


def test_each_trial_gets_a_fresh_copy_in_its_subfolder(anyone):
    data = anyone.write("data/size", "2")
    plugin = anyone.plugin("""
        FILE *f = fopen("data/size", "r+");
        ARMIES(getc(f) - '0'); rewind(f); putc('5', f); fclose(f);""")
    trials = anyone.trials(plugin, "--n", "16,17", "--jobs", 1, "--with", data)
    assert [trial["value"] for trial in trials] == [2, 2] and data.read_text() == "2"


def test_the_largest_data_leaves_the_scratch_folder_its_room(truce):
    os.truncate(truce.write("large", ""), 64 << 20)
    plugin = truce.plugin('ftruncate(creat("own", 0600), 60 << 20); usleep(150000); ARMIES(1);')
    truce("run", plugin, "--n", 16, "--with", "large", "--memory", 64)
    truce.write("more", "x")
    os.mkfifo(truce.folder / "fifo")
    for name, words in {"more": "limit of 64 MiB", "fifo": "regular", "absent": "absent"}.items():
        assert words in truce("run", plugin, "--with", "large", "--with", name, code=2).stderr
