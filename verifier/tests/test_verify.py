"""`truce verify` on boards as people publish them."""

import re

import pytest

BOARD = "W...W\n..B..\n.B.B.\n..B..\nW...W\n"
SAVED_AS = {
    "as it is": lambda text: text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "trailing spaces": lambda text: text.replace("\n", "  \t\n").encode(),
}


def values(truce, text, *flags, code=0):
    boards = truce.json("verify", truce.write("board.txt", text), *flags, code=code)["boards"]
    return [(board["n"], board["value"]) for board in boards]


@pytest.mark.parametrize("text", [
    BOARD.lower(),
    BOARD.replace("W", "♕").replace("B", "♛").replace(".", "·"),
    BOARD.replace("W", "X").replace("B", "o").replace(".", "_"),
    BOARD.replace("W", "Q").replace("B", "q"),
    BOARD.replace("W", "1").replace("B", "2").replace(".", "0"),
    "Five by five\n------------\n\n" + BOARD + "Found in 1977.\n",
    "".join(f"{5 - i} | {' | '.join(row)} |\n  +---+\n" for i, row in enumerate(BOARD.split())),
    "".join(",".join(row) + "\n\n" for row in BOARD.split()),
    'A title\n```json\n[{"n": 5, "white": [[0,0],[0,4],[4,0],[4,4]],\n'
    '"black": [[1,2],[2,1],[2,3],[3,2]]}]\n```\n',
    '{"white": [[0,0],[0,4],[4,0],[4,4]], "black": [[1,2],[2,1],[2,3],[3,2]], "n": 5}',
])
def test_layouts(truce, text):
    assert values(truce, text) == [(5, 4)]


def test_objects_in_a_row_and_a_trial_with_its_log(truce):
    pair = '{"n": 3, "white": [[0, 0]], "black": [[1, 2]]}'
    trial = r'{"n": 3, "output": "first try:\nW..\n..B\n", "board": [[0, 0, 0], [1, 2, 1]]}'
    assert values(truce, f"{pair} {pair}\n{pair},\n{trial}\n") == [(3, 1)] * 4


def test_standard_input_shows_value_and_ratio(truce):
    assert "value 4, record 4, ratio 1.000" in truce("verify", input=BOARD).stdout
    pair = '{"white": [[0, 0]], "black": [[1, 2]]}'
    assert "value 1, record 2, ratio 0.500" in truce("verify", "-", "--n", 4, input=pair).stdout


def test_an_attack_is_drawn(truce):
    shown = truce("verify", input="W..\n.B.\n...\n", code=1).stdout
    assert "white (0,0) and black (1,1) share a diagonal" in shown
    assert "[W]" in shown and "[B]" in shown
    picture = truce("verify", "--svg", truce.write("b.txt", "W..\n.B.\n...\n"), code=1).stdout
    assert picture.startswith("<svg") and picture.count("<circle") == 2


def test_trim_drops_the_surplus_but_hides_no_attack(truce):
    unequal = BOARD.replace("..B..", ".....", 1)
    assert "--trim" in truce("verify", input=unequal, code=1).stdout
    assert values(truce, unequal, "--trim") == [(5, 3)]
    assert values(truce, "W...\n...B\n....\n...W\n", "--trim", code=1) == [(4, 0)]


def test_the_torus_and_more_armies(truce):
    wraps = "...W.\n.....\nB....\n.....\n.....\n"
    assert values(truce, wraps) == [(5, 1)]
    assert values(truce, wraps, "--torus", code=1) == [(5, 0)]
    assert values(truce, ".1..\n...2\n3...\n..4.\n") == [(4, 1)]


@pytest.mark.parametrize("text, complaint", [
    (BOARD.replace(".B.B.", ".B.B"), ":3: this row has 4 squares"),
    (BOARD.replace(".B.B.", ".B?B."), ":3: square 3"),
    (BOARD.replace(".B.B.\n", ""), ":4: the board from line 1 ends here"),
    (BOARD + ".....\n", ":6: the board from line 1 already has 5 rows"),
    (BOARD + "\nnext\nW..\n..B\n", ":9: the board from line 8"),
    ("W..  W..\n..B  ..B\n", "6 squares wide but 2 high"),
    ("W" + "." * 4096 + "\n", "the limit is 4096"),
    (BOARD + "\nW^^B\n^^^^\n^^^^\n^^^^\n", ":7: square 2"),
    ('```\n{"n": 3, "white": [], "black": []}\n```\n```\n{"n": 3}\n```', ":5: a board needs"),
    ('{"n": 3, "white": [], "black": [], "red": [[0, 0]]}', 'is "red" an army'),
    ('{"n": 4, "white": [[0, 1], [1, 3, 1]], "black": []}', "a queen is [row, col]"),
    ("Nothing here\n", "no board found"),
    ('{"white": [[0, 0]], "black": [[1, 2]]}', "--n"),
    ('{"n": 3,\n"white": [[0, 0.5]], "black": []}', ":2: expected a whole number"),
    ('{"n": 3, "white": [], "white": [], "black": []}', "twice"),
    ('{"n": 3, "white": [[0, 0]], "black": [[1, 2]', ":1:"),
    ('{"n": 5000, "white": [], "black": []}', "4096"),
])
def test_damage_is_an_error_with_its_place(truce, text, complaint):
    done = truce("verify", truce.write("board.txt", text), code=2)
    assert "board.txt" in done.stderr and complaint in done.stderr and done.stdout == ""


def test_a_damaged_file_hides_no_other(truce):
    files = truce.write("bad.txt", BOARD + "\nW..\n"), truce.write("good.txt", BOARD)
    done = truce("verify", *files, code=2)
    assert "bad.txt:7" in done.stderr and "good.txt" in done.stdout and "bad" not in done.stdout


def test_a_huge_file_is_refused_unread(truce):
    with open(truce.folder / "huge.txt", "wb") as sparse:
        sparse.truncate(257 << 20)
    assert "256 MiB" in truce("verify", "huge.txt", code=2).stderr


PUBLISHED = {
    "A250000_n03": 1, "A250000_n05_a": 4, "A250000_n08_pratt": 9, "A250000_n09_selcoe": 12,
    "A250000_n13_prestwich_beck": 24, "A250000_n15_tabatabai": 32, "A250000_n17_pratt": 42,
    "A250000_n20_selcoe_cracked": 58, "A250000_n24_jubin": 84, "A250000_n24_selcoe_board4": 83,
    "A250000_n27_kamenetsky": 106, "A279405_n06": 4, "A308632_n11": 17,
    "A328283_n08_three_armies": 4,
}


@pytest.mark.parametrize("saved", SAVED_AS)
def test_published_boards_have_their_published_values(truce, shared_data, saved):
    def read(name):
        return SAVED_AS[saved]((shared_data / f"boards/{name}.txt").read_text())

    for name, value in PUBLISHED.items():
        torus = ["--torus"] if name.startswith("A279405") else []
        assert values(truce, read(name), "--trim", *torus)[0][1] == value
    titles = re.findall(r"a\((\d+)\)>?=(\d+)", (shared_data / "boards/a250000_3.txt").read_text())
    found = values(truce, read("a250000_3"), "--trim")
    assert len(found) == 20 and set(found) == {(int(n), int(value)) for n, value in titles}
    assert values(truce, read("A250000_n04_ten_side_by_side"), "--trim") == [(4, 2)] * 10
