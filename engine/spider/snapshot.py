"""A position as compact JSON, and back. Stored games depend on this format."""

from engine.cards import Card
from engine.contract import Json, Unreadable
from engine.spider.state import Column, State
from engine.text import Text, excerpt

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
    if snapshot.get("format") != FORMAT:
        raise Unreadable(
            Text("Snapshot format %(format)s is unknown.", format=excerpt(snapshot.get("format")))
        )
    return State(
        snapshot["suits"],
        tuple(Column(_cards(text[1:]), int(text[0])) for text in snapshot["columns"].split()),
        _cards(snapshot["stock"]),
        snapshot["finished"],
        snapshot["played"],
    )


def _cards(text: str) -> tuple[Card, ...]:
    return tuple([text[start : start + 2] for start in range(0, len(text), 2)])
