from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.contract import Unreadable
from engine.pegs import RULES, normalise
from engine.pegs.boards import BOARDS, ENGLISH, FRENCH
from tests.engine.pegs.test_notation import DRAWN

CROSS = ["35", "43", "44", "45", "46", "55"]


def less(board, *holes):
    return sorted(set(board.holes) - set(holes))


def drawn(board, pegs, marks="o.", corner=" "):
    cells = dict.fromkeys(board.holes, marks[1]) | dict.fromkeys(pegs, marks[0])
    return ["".join(cells.get(x + y, corner) for x in "1234567") for y in "7654321"]


def spaced(rows, gap=" "):
    return [gap.join(row) for row in rows]


def ruled(rows, rule):
    return [rule, *(line for row in rows for line in (row, rule))]


FRAMES = {
    "none": lambda rows: rows,
    "commas": lambda rows: spaced(rows, ","),
    "letters": lambda rows: ["  a b c d e f g", *(f"{n} {r}" for n, r in enumerate(rows, 1))],
    "from zero": lambda rows: [*(f"{6 - n} {r}" for n, r in enumerate(rows)), "0 1 2 3 4 5 6"],
    "lettered rows": lambda rows: ["1234567", *map("{0} {1} {0}".format, "ABCDEFG", rows)],
    "ruled axes": lambda rows: [*map("{} |{}".format, "7654321", rows), "+-------", "1234567"],
    "box": lambda rows: ["+-------+", *(f"|{row}|" for row in rows), "+-------+"],
    "drawn box": lambda rows: ["╔═══════╗", *(f"║{row}║" for row in rows), "╚═══════╝"],
    "hashes": lambda rows: ["#" * 9, *(f"#{row}#" for row in rows), "#" * 9],
    "stops": lambda rows: [*["." * 11] * 2, *(f"..{row}.." for row in rows), *["." * 11] * 2],
    "grid": lambda rows: ruled([f"| {row} |" for row in spaced(rows, " | ")], "+---" * 7 + "+"),
    "drawn grid": lambda rows: ruled([f"│{r}│" for r in spaced(rows, "│")], "├─┼─┼─┼─┼─┼─┼─┤"),
    "markdown": lambda rows: [
        "|   | a | b | c | d | e | f | g |",
        "|---" * 8 + "|",
        *(f"| {n} | {row} |" for n, row in enumerate(spaced(rows, " | "), 1)),
    ],
}


@pytest.mark.parametrize("frame", FRAMES)
@settings(derandomize=True, deadline=None, max_examples=15)
@given(
    board=st.sampled_from(list(BOARDS.values())),
    marks=st.sampled_from(["o.", "xo", "10", "XO", "●○", "*.", "+-", "o-"]),
    corner=st.sampled_from(" #"),
    seed=st.integers(),
)
def test_any_drawing_is_read_in_any_frame_and_can_be_swapped(frame, board, marks, corner, seed):
    random = Random(seed)
    pegs = sorted(random.sample(board.holes, random.randint(3, len(board.holes) - 1)))
    rows = FRAMES[frame](drawn(board, pegs, marks, corner))
    for drawing in (rows, "\n".join(rows)):
        setup = normalise({"start": drawing})
        assert (setup["board"], setup["start"]) == (board.id, pegs)
    assert normalise({"start": rows, "peg": marks[1]})["start"] == less(board, *pegs)
    assert f"“{marks[0].lower()}” as a peg" in str(RULES.remarks({"start": rows})[0])


@pytest.mark.parametrize(
    "rows",
    [
        [f"|{'|'.join(row.strip('#'))}|" for row in drawn(ENGLISH, less(ENGLISH, "44"), "* ", "#")],
        FRAMES["grid"](drawn(ENGLISH, less(ENGLISH, "44"), "o ")),
        FRAMES["stops"](drawn(ENGLISH, less(ENGLISH, "44"), "●○", ".")),
        [list(map(int, row)) for row in drawn(ENGLISH, less(ENGLISH, "44"), "10", "0")],
        ruled(spaced(map(str.strip, drawn(ENGLISH, less(ENGLISH, "44"))), "-"), "| | |")[1:-1],
    ],
    ids=["blank cell", "blank corners", "corners of stops", "corners of noughts", "links"],
)
def test_the_centre_game_shows_its_board(rows):
    setup = normalise({"start": rows})
    assert (setup["board"], setup["start"]) == ("english33", less(ENGLISH, "44"))


@pytest.mark.parametrize("marks", ["·o", "o·", "ox", "xo", ".o", "○●", "01"])
@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
def test_a_full_board_is_never_read_inside_out(board, marks):
    start = drawn(board, less(board, "44"), marks)
    assert normalise({"start": start})["start"] == less(board, "44")
    for target in (["44"], CROSS):
        setup = normalise({"start": start, "target": drawn(board, target, marks)})
        assert (setup["start"], setup["target"]) == (less(board, "44"), target)
    assert normalise({"start": start, "target": drawn(board, CROSS, "*.")})["target"] == CROSS
    assert normalise({"start": CROSS, "target": drawn(board, ["44"], marks)})["target"] == ["44"]


def test_the_target_shows_which_way_round_the_start_is():
    start = less(FRENCH, "33", "43")
    assert normalise({"start": drawn(FRENCH, start, "ox"), "target": CROSS})["start"] == start


@pytest.mark.parametrize(
    ("setup", "part"),
    [
        ({"start": drawn(FRENCH, CROSS, "·o")}, "Start"),
        ({"start": drawn(FRENCH, CROSS, "*+")}, "Start"),
        ({"start": drawn(FRENCH, less(FRENCH, "33", "53"), "ox")}, "Start"),
        ({"start": less(FRENCH, "44"), "target": drawn(FRENCH, CROSS, "o·")}, "Target"),
        (dict.fromkeys(("start", "target"), drawn(FRENCH, less(FRENCH, "44"), "ox")), "Start"),
    ],
)
def test_a_drawing_that_reads_both_ways_is_asked_about(setup, part):
    with pytest.raises(Unreadable, match=f"{part}: Which mark is the peg, .* as “peg”"):
        normalise(setup)


def test_the_answer_settles_it():
    assert normalise({"start": drawn(FRENCH, CROSS, "·o"), "peg": "·"})["start"] == CROSS


def test_a_lost_position_is_not_turned_into_one_that_can_be_played():
    stuck = ["14", "41", "47", "74"]
    assert normalise({"start": drawn(FRENCH, stuck), "target": CROSS})["start"] == stuck


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"start": DRAWN.rsplit("\n", 1)[0]}, "Start: The drawing needs 7 rows, and has 6"),
        ({"start": DRAWN.replace("o o .", "o .")}, "Row 2 of the drawing, “o.”"),
        ({"start": DRAWN.replace("o o .", "o x .")}, "This drawing has: . o x"),
        ({"start": DRAWN.replace("o . o", "o - o o").replace(".", "o")}, "should show"),
        ({"board": "french37"}, "another board: English board"),
        ({"start": drawn(FRENCH, CROSS), "target": DRAWN}, "Target: .* another board"),
        ({"peg": "x"}, "“peg” is “x”"),
    ],
)
def test_a_bad_drawing_names_its_cause(change, cause):
    with pytest.raises(Unreadable, match=cause):
        normalise({"start": DRAWN} | change)
