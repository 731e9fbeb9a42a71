import json
import subprocess
import sys
from itertools import product
from typing import Any

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.contract import Illegal, Refusal, Unreadable
from engine.pegs import RULES
from engine.pegs.boards import BOARDS
from engine.pegs.invariants import position_class
from engine.pegs.puzzles import PUZZLES, vacate
from engine.pegs.state import State

seeded = settings(derandomize=True, deadline=None, max_examples=60)


def position(start: str, *moves: str, **setup: Any) -> State:
    return RULES.start({"start": start, "moves": list(moves), **setup})


@st.composite
def positions(draw: st.DrawFn) -> State:
    board = BOARDS[draw(st.sampled_from(sorted(BOARDS)))]
    holes = st.sets(st.sampled_from(board.holes), max_size=20)
    state = RULES.start(
        {
            "board": board.id,
            "diagonal": draw(st.booleans()),
            "start": sorted(set(board.holes) - draw(holes)),
            "target": sorted(draw(holes)),
        }
    )
    for _ in range(draw(st.integers(0, 12))):
        if jumps := RULES.legal(state):
            state = RULES.apply(state, draw(st.sampled_from(jumps)))
    return state


def plain_jumps(holes: set[str], pegs: set[str], diagonal: bool) -> dict[str, set[str]]:
    """The rules again, on sets of names: each jump with the pegs that it leaves."""
    found = {}
    for peg, dx, dy in product(pegs, (-1, 0, 1), (-1, 0, 1)):
        over, landing = (f"{int(peg[0]) + n * dx}{int(peg[1]) + n * dy}" for n in (1, 2))
        if (diagonal or not dx * dy) and over in pegs and landing in holes - pegs:
            found[f"{peg}/{landing}"] = pegs - {peg, over} | {landing}
    return found


def count_lines(state: State, depth: int) -> int:
    jumps = RULES.legal(state)
    if depth == 1:
        return len(jumps)
    return sum(count_lines(RULES.apply(state, jump), depth - 1) for jump in jumps)


def test_boards() -> None:
    french, english = set(BOARDS["french37"].holes), set(BOARDS["english33"].holes)
    assert (len(french), len(english)) == (37, 33)
    assert french - english == {"22", "26", "62", "66"}


def test_a_jump_removes_the_peg_it_passes() -> None:
    state = position("63 53 26", "63/43", target="44 45")
    assert RULES.view(state) == {
        "board": "french37",
        "diagonal": False,
        "pegs": ["26", "43"],
        "target": ["44", "45"],
    }
    assert RULES.score(state) == 1


def test_a_diagonal_jump_needs_a_diagonal_puzzle() -> None:
    assert RULES.view(position("63 52", "63/41", diagonal=True))["pegs"] == ["41"]
    with pytest.raises(Illegal, match="Diagonal jumps aren’t allowed"):
        position("63 52", "63/41")


@pytest.mark.parametrize(
    ("jump", "reason"),
    [
        ("11/13", "no hole 11"),
        ("24/22", "no hole 22"),
        ("55/53", "no peg in 55"),
        ("44/45", "straight line"),
        ("44/44", "straight line"),
        ("44/65", "straight line"),
        ("44/47", "straight line"),
        ("44/24", "24 is taken"),
        ("44/46", "no peg in 45 to jump over"),
    ],
)
def test_a_forbidden_jump_says_why(jump: str, reason: str) -> None:
    with pytest.raises(Illegal, match=reason):
        RULES.apply(position("24 34 44", board="english33"), jump)


def test_a_won_game_is_over() -> None:
    state = position("42 43 45", "42/44", target="44 45")
    assert RULES.won(state)
    assert not RULES.stuck(state)
    assert RULES.legal(state) == []
    with pytest.raises(Illegal, match="already solved"):
        RULES.apply(state, "44/46")


def test_one_peg_in_the_wrong_hole_is_stuck() -> None:
    assert RULES.won(position("42 43", "42/44"))
    assert RULES.stuck(position("42 43", "42/44", target="41"))
    assert not RULES.stuck(position("42 43", target="41"))


def test_consecutive_jumps_by_one_peg_are_one_move() -> None:
    state = position("63 53 44 24 34", "63/43", "43/45", "24/44")
    assert RULES.notes(state) == {"line": [["63/43", "43/45"], ["24/44"]]}
    assert RULES.count_moves(state, 99) == 2


def test_a_click_plays_only_a_sole_jump() -> None:
    state = position("34 44 45")
    assert RULES.click(state, RULES.legal(state)) == {"34": "34/54", "45": "45/43"}


@pytest.mark.parametrize(
    ("board", "diagonal", "counts"),
    [
        ("english33", False, [4, 12, 60, 400, 2960]),
        ("french37", False, [4, 20, 140, 1056, 9456]),
        ("english33", True, [4, 28, 308, 3968]),
        ("french37", True, [8, 72, 852, 12704]),
    ],
)
def test_move_tree_from_the_centre(board: str, diagonal: bool, counts: list[int]) -> None:
    state = RULES.start(vacate(board, "44") | {"diagonal": diagonal})
    assert [count_lines(state, depth + 1) for depth in range(len(counts))] == counts


@seeded
@given(positions())
def test_the_rules_agree_with_a_plain_statement_of_them(state: State) -> None:
    holes, pegs = set(state.board.holes), set(RULES.view(state)["pegs"])
    expected = {} if RULES.won(state) else plain_jumps(holes, pegs, state.diagonal)
    assert RULES.legal(state) == sorted(expected)
    for jump in map("/".join, product(pegs, holes)):
        if jump in expected:
            assert set(RULES.view(RULES.apply(state, jump))["pegs"]) == expected[jump]
        else:
            with pytest.raises(Illegal):
                RULES.apply(state, jump)


@seeded
@given(positions())
def test_straight_jumps_keep_the_position_class(state: State) -> None:
    for jump in RULES.legal(state._replace(diagonal=False)):
        assert position_class(RULES.apply(state, jump).pegs) == position_class(state.pegs)


@seeded
@given(positions())
def test_snapshots_round_trip(state: State) -> None:
    assert RULES.load(json.loads(json.dumps(RULES.dump(state)))) == state


@seeded
@given(st.text(max_size=8))
def test_any_text_is_played_or_refused(text: str) -> None:
    try:
        RULES.apply(RULES.start(PUZZLES["triangle"].setup), text)
    except Refusal as refusal:
        assert str(refusal)


def test_the_stored_format_still_loads() -> None:
    snapshot = {
        "format": 1,
        "board": "french37",
        "diagonal": False,
        "pegs": "4344",
        "target": "",
        "jumps": "63/43",
    }
    assert RULES.load(snapshot) == position("63 53 44", "63/43")
    with pytest.raises(Unreadable, match="format 2"):
        RULES.load(snapshot | {"format": 2})


def test_rules_and_catalogue_load_no_numeric_library() -> None:
    code = "import sys, engine.pegs.puzzles; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
