"""Setups: all 104 cards where they lie, as `{"suits", "tableau", "stock"}`."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Any

from engine.cards import DECK, Card, read_card
from engine.contract import Json, Unreadable
from engine.reading.cards import census
from engine.spider.state import RUNS, Column, State
from engine.text import Text

SUITS_IN_PLAY = {1: "S", 2: "HS", 4: "CDHS"}
COLUMN_SIZES = (6, 6, 6, 6, 5, 5, 5, 5, 5, 5)
STOCK_SIZE = 50


def deck_of(suits: int) -> list[Card]:
    return [card for card in DECK if card[1] in SUITS_IN_PLAY[suits]] * (RUNS // suits)


def shuffle(randomness: Random, suits: int) -> Json:
    """A new setup. Pass `SystemRandom()` for a deal that nobody can predict."""
    deck = deck_of(suits)
    randomness.shuffle(deck)
    tableau = [[deck.pop() for _ in range(size)] for size in COLUMN_SIZES]
    return {"suits": suits, "tableau": tableau, "stock": deck}


def set_up(setup: Mapping[str, Any]) -> State:
    """The opening position. Where `suits` is left out, the cards say how many there are."""
    tableau = setup.get("tableau")
    if not isinstance(tableau, list) or len(tableau) != len(COLUMN_SIZES):
        raise Unreadable(Text("“tableau” must be a list of ten columns."))
    columns = tuple(
        Column(_read_pile(cards, size, Text("Column %(number)s", number=number)), size - 1)
        for number, (size, cards) in enumerate(zip(COLUMN_SIZES, tableau, strict=True), 1)
    )
    stock = _read_pile(setup.get("stock"), STOCK_SIZE, Text("The stock"))
    counts = Counter(stock + tuple(card for column in columns for card in column.cards))
    suits = _read_suits(setup.get("suits"), counts)
    if wrong := _wrong_cards(suits, counts):
        raise Unreadable(wrong)
    return State(suits, columns, stock)


def normalise(setup: Mapping[str, Any]) -> Json:
    """A valid setup as `shuffle` would write it."""
    dealt = set_up(setup)
    tableau = [list(column.cards) for column in dealt.columns]
    return {"suits": dealt.suits, "tableau": tableau, "stock": list(dealt.stock)}


def _read_suits(stated: object, counts: Counter[Card]) -> int:
    if stated is None:
        return max(SUITS_IN_PLAY, key=lambda suits: (counts & Counter(deck_of(suits))).total())
    for suits in SUITS_IN_PLAY:
        if str(stated).strip() in (f"{suits}", f"{suits}.0"):
            return suits
    raise Unreadable(Text("“suits” must be 1, 2 or 4."))


def _wrong_cards(suits: int, counts: Counter[Card]) -> Text | None:
    found = {card[1] for card in counts}
    if len(found) != suits and len(found) in SUITS_IN_PLAY and min(counts.values()) > 1:
        return Text(
            "“suits” is %(stated)s, but the cards have %(found)s.", stated=suits, found=len(found)
        )
    if len(found) == suits and found != set(SUITS_IN_PLAY[suits]):
        return Text("One suit is played with spades, and two suits with spades and hearts.")
    return census(counts.elements(), deck_of(suits))


def _read_pile(cards: object, size: int, pile: Text) -> tuple[Card, ...]:
    if not isinstance(cards, list) or len(cards) != size:
        raise Unreadable(Text("%(pile)s must be a list of length %(size)s.", pile=pile, size=size))
    return tuple(read_card(card) for card in cards)
