"""FreeCell's boards, numbers and solutions as text."""

from functools import cache
from itertools import accumulate
from random import Random

import pytest

from engine.contract import Illegal, Unreadable
from engine.freecell import RULES, numbered_deal
from engine.freecell.deal import setup_of
from engine.freecell.formats import WRITERS, read_deals, write_deal
from engine.freecell.standard import read_line, write_line
from engine.selfplay import follow_hints
from tests.freecell_positions import position

DEAL = numbered_deal(3)
START = RULES.start(DEAL)
BOARD, ROWS = write_deal(DEAL, "board"), write_deal(DEAL, "rows")


@cache
def win():
    """With the safe cards played as the site plays them, after the first move."""
    return [move for move, _ in follow_hints(RULES, START, RULES.quick_hint)]


def one(text):
    (found,) = read_deals(text)
    return found


@pytest.mark.parametrize(
    "text",
    [
        "3",
        "#3",
        "Game #3",
        "FreeCell deal 3:",
        BOARD,
        ROWS,
        "Game 3\n" + BOARD.lower().replace("t", "10"),
        "My deal\n\n1  2  3  4  5  6  7  8\n" + ROWS.replace("H", "♥").replace(" ", "\t"),
        "Foundations: H-0 C-0 D-0 S-0\r\nFreecells:   \r\n: " + BOARD.replace("\n", "\r\n: "),
        "\n".join(f"{n}: {line}" for n, line in enumerate(BOARD.splitlines(), 1)),
        ROWS + " -- -- -- --",
    ],
)
def test_a_deal_is_read_however_it_is_written(text):
    assert RULES.start(one(text).setup) == START


def test_deals_of_several_formats_follow_each_other():
    text = "\n".join([ROWS, BOARD, BOARD, ROWS, ROWS, "3", "83", "11,982", '{"number": 3}'])
    states = [RULES.start(found.setup) for found in read_deals(text)]
    assert states == [START] * 6 + [RULES.start({"number": n}) for n in (83, 11982, 3)]


def test_a_board_under_way_may_leave_cells_and_columns_blank():
    text = "Founds: H-Q C-K D-10 S-J\nFreecells:      KH      JD\nKS QD\n\nKD QS"
    state = RULES.start(one(text).setup)
    assert state.cells == (None, "KH", None, "JD")
    assert state.columns == (("KS", "QD"), (), ("KD", "QS"), *[()] * 5)


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (BOARD.replace("4S", "4X"), 2, "“4X” is not a card"),
        (ROWS.replace("4S", "4X"), 7, "“4X” is not a card"),
        (BOARD.replace("8D", "4S"), 4, "repeats 4S and lacks 8D. 4S is also on line 2."),
        (BOARD.replace(" 8D", ""), 4, "Column 4 has the wrong number of cards: 6 instead of 7. T"),
        (ROWS.replace("KC ", ""), 1, "has 7 cards instead of 8"),
        (BOARD.rpartition("\n")[0], 7, "eight columns, not 7. The deal lacks"),
        ("Foundations: H-1X\n" + BOARD, 1, "“H-1X” is not a foundation"),
        ("Freecells: 4S\n" + BOARD, 3, "repeats 4S. 4S is also on line 1."),
        ("# Mine\n3a 32 7b\n4h 7h", 2, "number, or its board, above its moves"),
        ("8589934592", 1, "run from 1 to 8589934591"),
    ],
)
def test_a_fault_names_its_line_and_its_card(text, line, message):
    found = one(text)
    assert (found.line, message in str(found.fault)) == (line, True), found


def test_what_is_written_reads_back_at_any_point_of_a_game():
    states = list(accumulate(win(), RULES.apply, initial=START))
    for depth in [*range(0, len(states), 7), len(win())]:
        for format in WRITERS:
            under_way = write_deal(setup_of(states[depth]), format)
            assert not one(under_way).fault, under_way
            assert RULES.start(one(under_way).setup) == states[depth]
        for deal in DEAL, setup_of(START):
            game = write_deal(deal | {"moves": win()[:depth]}, "standard")
            assert RULES.start(one(game).setup) == states[depth]


def test_a_solution_is_read_with_or_without_its_automatic_moves_and_in_any_cells():
    short = write_line(START, win())
    assert len(short) < len(win()) - 20
    mirrored = " ".join(step[:2] for step in short).translate(str.maketrans("abcdh", "DCBAF"))
    for text in f"#3  A. Player\n{mirrored}", "Game 3\n" + "\n".join(short):
        setup = one(text).setup
        assert list(read_line(START, setup["moves"]).moves) == win()
        assert str(len(win()) - len(short)) in str(RULES.remarks(setup)[0])

    randomness, state, wandering = Random(1), START, []
    while len(wandering) < 60 and (legal := RULES.legal(state)):
        wandering.append(randomness.choice(legal))
        state = RULES.apply(state, wandering[-1])
    assert list(read_line(START, write_line(START, wandering)).moves) == wandering


def test_a_run_into_an_empty_column_is_the_longest_unless_a_count_says_otherwise():
    state = position("5C KS QH JC", "5D 4D", "4C 3C 3D", "2H AH 2S AS 9C", rest=4)
    assert read_line(state, "15").moves == ("KS-5",)
    assert read_line(state, "15v2").moves == ("QH-5",)
    assert read_line(state, "Move a card from stack 0 to stack 4").moves == ("JC-5",)


@pytest.mark.parametrize(
    ("moves", "refusal", "message"),
    [
        ("1a 2a", Illegal, "Move 2: “2a”: Cell a is not free."),
        ("1a b2", Illegal, "Move 2: “b2”: Cell b holds no card."),
        ("1a 2b 3z", Unreadable, "Move 3: “3z” is not a move."),
        ("12", Illegal, "Move 1: “12”: Columns build down"),
    ],
)
def test_a_bad_move_is_named(moves, refusal, message):
    with pytest.raises(refusal, match=message):
        RULES.start({"number": 1, "moves": moves})
