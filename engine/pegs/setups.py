"""Setups: a problem as `{"board", "diagonal", "start", "target"}`."""

from collections.abc import Mapping
from typing import Any

from engine.contract import Json, Unreadable
from engine.pegs.boards import BIT, BOARDS, FRENCH, Layout, Pattern, holes_of
from engine.pegs.notation import read_holes
from engine.pegs.state import State
from engine.text import Text, excerpt


def set_up(setup: Mapping[str, Any]) -> State:
    board = read_board(setup.get("board"))
    diagonal = setup.get("diagonal")
    if not isinstance(diagonal, bool | None):
        raise Unreadable(
            Text("“diagonal” must be true or false, not “%(text)s”.", text=excerpt(diagonal))
        )
    start = _read_pattern(setup.get("start"), board, Text("Start"))
    if not start:
        raise Unreadable(Text("The start is empty: it needs at least one peg."))
    target = _read_pattern(setup.get("target"), board, Text("Target"))
    return State(board, bool(diagonal), start, target)


def normalise(setup: Mapping[str, Any]) -> Json:
    """The setup in its one written form. Raises `Unreadable`."""
    state = set_up(setup)
    return {
        "board": state.board.id,
        "diagonal": state.diagonal,
        "start": holes_of(state.pegs),
        "target": holes_of(state.target) or None,
    }


def read_board(name: object) -> Layout:
    board = FRENCH if name is None else BOARDS.get(str(name).strip().lower())
    if board is None:
        raise Unreadable(
            Text(
                "“%(text)s” is not a board. The boards are: %(boards)s.",
                text=excerpt(name),
                boards=", ".join(BOARDS),
            )
        )
    return board


def check_hole(hole: str, board: Layout) -> None:
    if hole not in board.holes:
        raise Unreadable(Text("There is no hole %(hole)s on this board.", hole=excerpt(hole)))


def _read_pattern(written: object, board: Layout, part: Text) -> Pattern:
    pattern = 0
    try:
        for hole in read_holes(written):
            check_hole(hole, board)
            if pattern & BIT[hole]:
                raise Unreadable(Text("Hole %(hole)s is repeated.", hole=hole))
            pattern |= BIT[hole]
    except Unreadable as fault:
        raise Unreadable(Text("%(part)s: %(reason)s", part=part, reason=fault.reason)) from None
    return pattern
