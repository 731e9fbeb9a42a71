"""A position as compact JSON, and back. Stored games depend on this format."""

from engine.cards import Card
from engine.contract import Json, Unreadable
from engine.klondike.state import Column, State
from engine.text import Text, excerpt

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
    if snapshot.get("format") != FORMAT:
        raise Unreadable(
            Text("Snapshot format %(format)s is unknown.", format=excerpt(snapshot.get("format")))
        )
    return State(
        snapshot["draw"],
        tuple(Column(_cards(text[1:]), int(text[0])) for text in snapshot["columns"].split()),
        tuple(snapshot["up"]),
        _cards(snapshot["stock"]),
        _cards(snapshot["waste"]),
        snapshot["score"],
        snapshot["unturned"],
        snapshot.get("passes_left"),
    )


def _cards(text: str) -> tuple[Card, ...]:
    return tuple([text[start : start + 2] for start in range(0, len(text), 2)])
