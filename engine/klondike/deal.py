"""Setups: all 52 cards where they lie, as `{"draw", "tableau", "stock"}` and any `"scoring"`."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Any

from engine.cards import DECK, Card, read_card
from engine.contract import Json, Unreadable
from engine.klondike.scoring import VEGAS, VEGAS_PASSES, VEGAS_START
from engine.klondike.state import Column, State
from engine.text import Text, excerpt

DRAWS = (1, 3)
COLUMN_SIZES = range(1, 8)
STOCK_SIZE = len(DECK) - sum(COLUMN_SIZES)


def shuffle(randomness: Random, draw: int, scoring: str | None = None) -> Json:
    """A new setup. Pass `SystemRandom()` for a deal that nobody can predict."""
    deck = randomness.sample(DECK, len(DECK))
    tableau = [[deck.pop() for _ in range(size)] for size in COLUMN_SIZES]
    setup = {"draw": draw, "tableau": tableau, "stock": deck}
    return {**setup, "scoring": VEGAS} if _is_vegas(scoring) else setup


def set_up(setup: Mapping[str, Any]) -> State:
    draw, tableau = setup.get("draw"), setup.get("tableau")
    if str(draw).strip() not in ("1", "3", "1.0", "3.0"):
        raise Unreadable(Text("“draw” must be 1 or 3."))
    if not isinstance(tableau, list) or len(tableau) != len(COLUMN_SIZES):
        raise Unreadable(Text("“tableau” must be a list of seven columns."))
    columns = tuple(
        Column(_read_pile(cards, size, Text("Column %(number)s", number=size)), hidden=size - 1)
        for size, cards in zip(COLUMN_SIZES, tableau, strict=True)
    )
    stock = _read_pile(setup.get("stock"), STOCK_SIZE, Text("The stock"))
    counts = Counter(stock + tuple(card for column in columns for card in column.cards))
    if missing := [card for card in DECK if card not in counts]:
        raise Unreadable(
            Text(
                "The deal repeats %(repeated)s and lacks %(missing)s.",
                repeated=", ".join(card for card in DECK if counts[card] > 1),
                missing=", ".join(missing),
            )
        )
    state = State(int(float(str(draw))), columns, (0, 0, 0, 0), stock, (), 0, STOCK_SIZE)
    if _is_vegas(setup.get("scoring")):
        return state._replace(score=VEGAS_START, passes_left=VEGAS_PASSES[state.draw] - 1)
    return state


def normalise(setup: Mapping[str, Any]) -> Json:
    """A valid setup as `shuffle` would write it."""
    dealt = set_up(setup)
    tableau = [list(column.cards) for column in dealt.columns]
    plain = {"draw": dealt.draw, "tableau": tableau, "stock": list(dealt.stock)}
    return {**plain, "scoring": VEGAS} if dealt.is_vegas else plain


def _is_vegas(scoring: object) -> bool:
    word = "" if scoring is None else str(scoring).strip().lower()
    if word not in (VEGAS, "classic", "standard", ""):
        raise Unreadable(
            Text("“scoring” must be “vegas” or “classic”, not “%(text)s”.", text=excerpt(scoring))
        )
    return word == VEGAS


def _read_pile(cards: object, size: int, pile: Text) -> tuple[Card, ...]:
    if not isinstance(cards, list) or len(cards) != size:
        raise Unreadable(Text("%(pile)s must be a list of length %(size)s.", pile=pile, size=size))
    return tuple(read_card(card) for card in cards)
