"""A position as compact JSON, and back. Stored games depend on this format."""

from engine.cards import unpack
from engine.contract import Json, check_format
from engine.spider.state import Column, State

FORMAT = 1


def dump(state: State) -> Json:
    return {
        "format": FORMAT,
        "suits": state.suits,
        # Each column is its count of hidden cards, then its cards.
        "columns": " ".join(f"{hidden}{''.join(cards)}" for cards, hidden in state.columns),
        "stock": "".join(state.stock),
        "finished": state.finished,
        "played": state.played,
    }


def load(snapshot: Json) -> State:
    check_format(snapshot, FORMAT)
    return State(
        snapshot["suits"],
        tuple(Column(unpack(text[1:]), int(text[0])) for text in snapshot["columns"].split()),
        unpack(snapshot["stock"]),
        snapshot["finished"],
        snapshot["played"],
    )
