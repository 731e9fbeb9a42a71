"""What the player's table shows. Nothing is hidden in this game."""

from engine.contract import Json
from engine.pegs.boards import holes_of
from engine.pegs.state import State


def player_view(state: State) -> Json:
    return {
        "board": state.board.id,
        "diagonal": state.diagonal,
        "pegs": holes_of(state.pegs),
        "target": holes_of(state.target) or None,
    }


def notes(state: State) -> Json:
    return {"line": state.line()}
