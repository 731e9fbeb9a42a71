"""Deals in every format: what we write reads back, and nothing is read as another deal."""

import json
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cli.main import main
from engine.documents import decode
from engine.klondike import RULES, shuffle
from engine.klondike.formats import WRITERS, read_deals, write_deal

COLUMNS = ["AC", "2C 3C", "4C 5C 6C", "7C 8C 9C TC", "JC QC KC AD 2D", "3D 4D 5D 6D 7D 8D"]
COLUMNS += ["9D TD JD QD KD AH 2H"]
STOCK = "3H 4H 5H 6H 7H 8H 9H TH JH QH KH AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS"
DEAL = {"tableau": [column.split() for column in COLUMNS], "stock": STOCK.split()}
SETUP = {"draw": 3, **DEAL}
BOARD = f"""Talon: {STOCK}
AC
<2C> 3C
<4C> <5C> 6C
<7C> <8C> <9C> 10C
: <JC> <QC> <KC> <AD> 2D
<3D> <4D> <5D> <6D> <7D> 8D
<9D> <TD> <JD> <QD> <KD> <AH> 2H"""
SOLVITAIRE = """{"tableau piles": [
["1C"], ["2c", "3C"], ["4c", "5c", "6C"],
["7c", "8c", "9c", "10C"], ["11c", "12c", "13c", "Ad", "2D"],
["3d", "4d", "5d", "6d", "7d", "8D"],
["9d", "10d", "Jd", "Qd", "Kd", "Ah", "2H"]],
"foundation": [[], [], [], []],
"stock": ["KS", "QS", "JS", "10S", "9S", "8S", "7S", "6S", "5S", "4S", "3S", "2S", "AS",
"KH", "QH", "JH", "10H", "9H", "8H", "7H", "6H", "5H", "4H", "3H"]}"""
DIGITS = (
    "011021041071111032092" "031051081121042102" "061091131052112" "101012062122" "022072132"
    "082013023" "033043053063073083093103113123133" "014024034044054064074084094104114124134"
)  # fmt: skip
LAYOUT = f"""AC
3C -2C
6C -5C-4C
TC -9C-8C-7C
2D -AD-KC-QC-JC
8D -7D-6D-5D-4D-3D
2H -AH-KD-QD-JD-TD-9D
{STOCK}"""
NUMBERED_LAYOUT = "\n".join(
    f"{number:2}: {pile}" for number, pile in enumerate(["", *LAYOUT.split("\n"), *[""] * 4])
)
ARROWS = BOARD.replace(STOCK, f"==> {STOCK} <==")
FOUNDATIONS = "Foundations: H-0 C-0 D-0 S-0"
EXPORT = {"format": 1, "id": "g", "kind": "klondike", "setup": SETUP, "steps": []}
SAMPLES = {
    "board": BOARD,
    "arrows": f"{FOUNDATIONS}\n{ARROWS}",
    "solvitaire": SOLVITAIRE,
    "digits": DIGITS,
    "labelled digits": f"Deal: {DIGITS}",
    "folded digits": f"{DIGITS[:76]}\n{DIGITS[76:152]}\n{DIGITS[152:]}",
    "layout": LAYOUT,
    "numbered layout": f"{NUMBERED_LAYOUT}\nMinimum Moves Needed: 80",
    "line": json.dumps(SETUP),
    "full-width": json.dumps(SETUP).replace("JD", "ＪＤ"),
    "indented": json.dumps(SETUP, indent=2),
    "list": json.dumps([SETUP], indent=1),
    "list on a line": json.dumps([SETUP]),
    "export": json.dumps(EXPORT),
    "games": json.dumps({"player": "ann", "games": [EXPORT]}, indent=1),
}
SAVED = {
    "mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.replace("\n", "\r\n").encode(),
    "lower": lambda text: text.lower().encode(),
    "blanks": lambda text: f"\n{text}\n".replace("\n", " \n\n").encode(),
    "fence": lambda text: f"```text\n{text}\n```".encode(),
    "title": lambda text: f"Deal 12, as hard as it gets\n{text}".encode(),
    "comment": lambda text: f"# from the club\n{text}".encode(),
}


def cards_of(found):
    assert found.fault is None
    return {key: found.setup[key] for key in DEAL}


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_gives_the_deal_however_it_was_saved(name):
    for save in (str.encode, *SAVED.values()):
        (found,) = read_deals(decode(save(SAMPLES[name])))
        assert (cards_of(found), found.remarks) == (DEAL, ())


def test_any_format_may_follow_any_other():
    for first, second in product(SAMPLES.values(), repeat=2):
        assert [cards_of(found) for found in read_deals(f"{first}\n{second}")] == [DEAL] * 2


@pytest.mark.parametrize("name", SAMPLES)
def test_nothing_below_a_deal_is_passed_over(name):
    for line in ("Game: 12", "pysol:abc", "Deal 2", "oops", "12", "AC 2C"):
        first, other, last = read_deals(f"{SAMPLES[name]}\n{line}\n{SAMPLES[name]}")
        assert (cards_of(first), cards_of(last)) == (DEAL, DEAL)
        assert other.fault and other.line == SAMPLES[name].count("\n") + 2


@pytest.mark.parametrize(
    "line",
    ["Game: 12", "pysol:abc", "Foundations: H-0 C-A", f"Stock: {STOCK}", f"Draw 3: {DIGITS}"],
)
def test_a_deal_that_cannot_be_read_is_no_title(line):
    bad, good = read_deals(f"{line}\n{BOARD}")
    assert bad.fault and cards_of(good) == DEAL


@settings(max_examples=40)
@given(st.integers(), st.sampled_from([1, 3]), st.sampled_from([None, "vegas"]))
def test_what_we_write_reads_back(seed, draw, scoring):
    setup = shuffle(Random(seed), draw, scoring) | {"moves": ["draw"]}
    *others, ours = read_deals("\n".join(write_deal(setup, name) for name in WRITERS))
    assert ours.setup == setup
    assert [found.setup for found in others] == [{key: setup[key] for key in DEAL}] * 3


def test_numbered_deals():
    twisted, low, ms, disputed = read_deals("pysol:32001\npysol:1\nPySol: ms1\npysol:32000")
    assert [column[-1] for column in twisted.setup["tableau"][:3]] == ["2C", "QC", "TS"]
    assert twisted.setup["stock"][:2] == ["TH", "8D"]
    # FreeCell's first game begins JD 2D 9H JC 5D 7H, and ends 6H.
    dealt_first = [column[0] for column in low.setup["tableau"][:0:-1]]
    assert (dealt_first, low.setup["stock"][-1]) == (["JD", "2D", "9H", "JC", "5D", "7H"], "6H")
    assert (cards_of(ms), ms.setup["id"]) == (cards_of(low), "pysol:ms1")
    assert disputed.remarks and not twisted.remarks
    assert [found.setup for found in read_deals("pysol:# 32001\npysol: #32001")] == [
        twisted.setup
    ] * 2


@pytest.mark.parametrize(
    ("text", "format", "line", "cause"),
    [
        (BOARD.replace("8D", "3C"), "PySolFC", 7, "repeats 3C and lacks 8D. 3C is also on line 3"),
        (BOARD.replace("<5C> ", ""), "PySolFC", 4, "2 instead of 3. The deal lacks 5C"),
        (BOARD.replace("6C", "6X"), "PySolFC", 4, "“6X” is not a card"),
        (BOARD.replace("<2C> 3C", "3C <2C>"), "PySolFC", 3, "last card alone must be face up"),
        (BOARD.rpartition("\n")[0], "PySolFC", 7, "seven columns, not 6"),
        (SOLVITAIRE.replace('"4d", ', ""), "Solvitaire", 4, "lacks 4D"),
        (SOLVITAIRE.replace("4H", "AC"), "Solvitaire", 8, "repeats AC and lacks 4H"),
        (SOLVITAIRE.replace("[[], ", '[["AC"], '), "Solvitaire", 6, "under way"),
        (SOLVITAIRE.replace('"8D"],', '"8D"]'), "JSON", 5, "JSON is broken"),
        (DIGITS[1:], "156", 1, "first 0 lost"),
        (DIGITS[:-3], "156", 1, "lacks KS"),
        (DIGITS[:-1] + "5", "156", 1, "Card 52 is “135”"),
        (DIGITS[:-1] + "3", "156", 1, "repeats KH and lacks KS"),
        (LAYOUT.replace("-9D", ""), "layout", 7, "lacks 9D"),
        (f"pysol:ms{2**31}", "number", 1, "below 2147483648"),
        (json.dumps(EXPORT | {"setup": None}), "export", 1, "no deal"),
        (json.dumps(EXPORT | {"kind": "pegs"}), "export", 1, "another game: pegs"),
        ("32001", "number", 1, "write pysol:32001"),
        ("pysol:abc", "number", 1, "as in pysol:32001"),
        ("Game: 12", "Game number", 1, "game numbers aren’t read"),
        (ARROWS.replace("==> 3H", "3H ==>"), "PySolFC", 1, "under way"),
        (STOCK, "None", 1, "Give JSON, a PySolFC board"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_an_error_names_the_format_the_line_and_the_card(text, format, line, cause):
    (found,) = read_deals(text)
    assert format in str(found.format)
    assert found.line == line
    assert cause in str(found.fault)


def test_solvitaires_deal_under_our_key_is_remarked_on():
    renamed = write_deal(DEAL, "solvitaire").replace("tableau piles", "tableau")
    (found,) = read_deals(renamed)
    assert "Solvitaire’s order" in str(found.remarks[0])


def test_damage_gives_the_same_deal_or_a_clear_refusal():
    random, refused = Random(5), 0
    for _ in range(1500):
        text = random.choice(list(SAMPLES.values()))
        at = random.randrange(len(text))
        slip = random.choice([*'\n\0 "[]{}<>:,-01AKsé٣²', "", "null", "1e999", "[" * 2000])
        results = list(read_deals(text[:at] + slip + text[at + random.choice([0, 1, 9]) :]))
        for found in results:
            refused += bool(found.fault)
            assert str(found.fault).endswith(".") if found.fault else cards_of(found) == DEAL
    assert refused > 750


def test_an_export_is_played_along_its_final_line():
    actions = [
        "a",
        "undo",
        "b",
        "+c",
        "d",
        "undo",
        "undo",
        "redo",
        "e",
        "restart",
        "redo",
        "redo",
        "resign",
    ]
    steps = [
        {"action": action[-1] if "+" in action else action, "auto": "+" in action}
        for action in actions
    ]
    (found,) = read_deals(json.dumps(EXPORT | {"setup": SETUP | {"moves": ["z"]}, "steps": steps}))
    assert (found.setup["moves"], found.played) == (["z"], ["b", "c", "e"])


def test_moves_may_be_one_text():
    (found,) = read_deals(json.dumps(SETUP | {"moves": "1. AC – F, 2) draw;\n(3.draw)."}))
    assert found.setup["moves"] == ["AC-F", "draw", "draw"]
    assert len(RULES.start(found.setup).waste) == 6


def test_the_command_line_takes_the_draw_or_asks_for_it(tmp_path, capsys, solvers):
    (file := tmp_path / "deals.txt").write_text(f"pysol:32001\n{BOARD.replace('8D', '3C')}")
    assert main(["klondike", "solve", str(file), "--draw", "1", "--seconds", "600"]) == 1
    solved, bad = map(json.loads, capsys.readouterr().out.splitlines())
    assert (solved["id"], solved["verdict"]) == ("pysol:32001", "solvable")
    assert bad["error"].startswith("line 8: PySolFC board: The deal repeats 3C and lacks 8D.")
    main(["klondike", "solve", str(file)])
    assert "--draw 1 or --draw 3" in capsys.readouterr().out
