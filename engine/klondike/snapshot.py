"""A position as compact JSON, and back. Stored games depend on this format."""

from engine.cards import unpack
from engine.contract import Json, check_format
from engine.klondike.state import Column, State

FORMAT = 1


def dump(state: State) -> Json:
    snapshot = {
        "format": FORMAT,
        "draw": state.draw,
        # Each column is its count of hidden cards, then its cards.
        "columns": " ".join(f"{hidden}{''.join(cards)}" for cards, hidden in state.columns),
        "up": list(state.foundations),
        "stock": "".join(state.stock),
        "waste": "".join(state.waste),
        "score": state.score,
        "unturned": state.unturned,
    }
    if state.is_vegas:
        snapshot["passes_left"] = state.passes_left
    return snapshot


def load(snapshot: Json) -> State:
    check_format(snapshot, FORMAT)
    return State(
        snapshot["draw"],
        tuple(Column(unpack(text[1:]), int(text[0])) for text in snapshot["columns"].split()),
        tuple(snapshot["up"]),
        unpack(snapshot["stock"]),
        unpack(snapshot["waste"]),
        snapshot["score"],
        snapshot["unturned"],
        snapshot.get("passes_left"),
    )
