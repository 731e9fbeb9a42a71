"""A position as compact JSON, and back. Stored games depend on this format."""

from engine.contract import Json, check_format
from engine.pegs.boards import BOARDS, Pattern, holes_of, pattern_of
from engine.pegs.state import State

FORMAT = 1


def dump(state: State) -> Json:
    return {
        "format": FORMAT,
        "board": state.board.id,
        "diagonal": state.diagonal,
        "pegs": "".join(holes_of(state.pegs)),
        "target": "".join(holes_of(state.target)),
        "jumps": " ".join(state.jumps),
    }


def load(snapshot: Json) -> State:
    check_format(snapshot, FORMAT)
    return State(
        BOARDS[snapshot["board"]],
        snapshot["diagonal"],
        _pattern(snapshot["pegs"]),
        _pattern(snapshot["target"]),
        tuple(snapshot["jumps"].split()),
    )


def _pattern(text: str) -> Pattern:
    return pattern_of(text[start : start + 2] for start in range(0, len(text), 2))
