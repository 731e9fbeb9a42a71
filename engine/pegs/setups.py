"""Setups: a problem as `{"board", "diagonal", "start", "target"}`."""

from collections.abc import Mapping
from typing import Any

from engine.contract import Json, Unreadable
from engine.pegs import drawings
from engine.pegs.boards import BIT, BOARDS, FRENCH, Layout, Pattern, holes_of
from engine.pegs.notation import read_holes
from engine.pegs.state import State
from engine.text import Text, excerpt

_PARTS = {"start": Text("Start"), "target": Text("Target")}


def set_up(setup: Mapping[str, Any]) -> State:
    board = board_of(setup)
    diagonal = setup.get("diagonal")
    if not isinstance(diagonal, bool | None):
        raise Unreadable(
            Text("“diagonal” must be true or false, not “%(text)s”.", text=excerpt(diagonal))
        )
    start = read_pattern(setup, "start", board)
    if not start:
        raise Unreadable(Text("The start is empty: it needs at least one peg."))
    target = read_pattern(setup, "target", board)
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


def board_of(setup: Mapping[str, Any]) -> Layout:
    """The board that a setup names, or else the one that it draws."""
    if setup.get("board") is None:
        for part in _PARTS:
            if board := drawings.board_drawn(setup.get(part)):
                return board
    return read_board(setup.get("board"))


def drawing_remarks(setup: Mapping[str, Any]) -> list[Text]:
    return [
        Text("%(part)s: %(reason)s", part=name, reason=drawing.remark)
        for part, name in _PARTS.items()
        if (drawing := drawings.read(setup.get(part), board_of(setup), setup.get("peg")))
    ]


def read_pattern(setup: Mapping[str, Any], part: str, board: Layout) -> Pattern:
    """The start or the target, listed or drawn."""
    pattern, written = 0, setup.get(part)
    try:
        drawing = drawings.read(written, board, setup.get("peg"))
        for hole in drawing.pegs if drawing else read_holes(written):
            check_hole(hole, board)
            if pattern & BIT[hole]:
                raise Unreadable(Text("Hole %(hole)s is repeated.", hole=hole))
            pattern |= BIT[hole]
    except Unreadable as fault:
        reason = Text("%(part)s: %(reason)s", part=_PARTS[part], reason=fault.reason)
        raise Unreadable(reason) from None
    return pattern
