"""Setups: a problem as `{"board", "diagonal", "start", "target"}`."""

from collections.abc import Mapping
from typing import Any

from engine.contract import Json, Unreadable
from engine.pegs import drawings
from engine.pegs.boards import BOARDS, FRENCH, Layout, holes_of
from engine.pegs.readings import PARTS, about, read_part
from engine.pegs.state import State
from engine.text import Text, excerpt


def set_up(setup: Mapping[str, Any]) -> State:
    board = board_of(setup)
    diagonal = setup.get("diagonal")
    if not isinstance(diagonal, bool | None):
        raise Unreadable(
            Text("“diagonal” must be true or false, not “%(text)s”.", text=excerpt(diagonal))
        )
    start = read_part(setup, "start", board).pegs
    if not start:
        raise Unreadable(Text("The start is empty: it needs at least one peg."))
    target = read_part(setup, "target", board).pegs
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


def board_of(setup: Mapping[str, Any]) -> Layout:
    """The board that a setup names, or else the one that it draws."""
    if setup.get("board") is None:
        for part in PARTS:
            if board := drawings.board_drawn(setup.get(part)):
                return board
    return read_board(setup.get("board"))


def drawing_remarks(setup: Mapping[str, Any]) -> list[Text]:
    remarks = {part: read_part(setup, part, board_of(setup)).remark for part in PARTS}
    return [about(part, remark) for part, remark in remarks.items() if remark]
