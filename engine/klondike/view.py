"""A position split into what the player may see and what they may not."""

from engine.cards import SUITS
from engine.contract import Json
from engine.klondike import scoring
from engine.klondike.state import State

WASTE_SHOWN = 3


def player_view(state: State) -> Json:
    return {
        "draw": state.draw,
        "tableau": [
            {"hidden": column.hidden, "cards": list(column.face_up)} for column in state.columns
        ],
        "foundations": dict(zip(SUITS, state.foundations, strict=True)),
        "stock": len(state.stock),
        "waste": list(state.waste[-WASTE_SHOWN:]),
        "waste_size": len(state.waste),
    }


def notes(state: State) -> Json:
    passes = {"passes_left": state.passes_left} if state.is_vegas else {}
    return {"recycle_points": scoring.points_in(state).recycle, **passes}


def secrets(state: State) -> Json:
    return {
        "tableau": [list(column.cards[: column.hidden]) for column in state.columns],
        "stock": list(state.stock),
    }
