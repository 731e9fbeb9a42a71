"""A position split into what the player may see and what they may not."""

from engine.contract import Json
from engine.spider.state import State


def player_view(state: State) -> Json:
    return {
        "suits": state.suits,
        "tableau": [
            {
                "hidden": column.hidden,
                "cards": list(column.face_up),
                "movable": column.movable,
                "runs": column.runs(),
            }
            for column in state.columns
        ],
        "stock": len(state.stock),
        "draws": state.draws_left,
        "finished": list(state.finished),
    }


def secrets(state: State) -> Json:
    return {
        "tableau": [list(column.cards[: column.hidden]) for column in state.columns],
        "stock": list(state.stock),
    }
