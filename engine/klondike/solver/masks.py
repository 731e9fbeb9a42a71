"""Sets of cards as 52-bit masks.

Each rank takes four bits: two *classes* (rank and colour) of two *twins* each. The colours swap
places from one rank to the next, so the class that a card may lie on is always four bits higher.
"""

from collections.abc import Iterable, Iterator

from engine.cards import DECK, RANK, RED, Card
from engine.compiled.jit import inlined, lowest

ALL = (1 << 52) - 1
ACES = 0xF
KINGS = 0xF << 48
FIRST_TWINS = ALL // 3
FIRST_CLASSES = ALL // 5

INDEX = {
    card: 4 * (RANK[card] - 1) + 2 * ((RANK[card] - 1 + RED[card]) % 2) + (card[1] in "HS")
    for card in DECK
}
_BIT = {card: 1 << index for card, index in INDEX.items()}
CARDS = tuple(sorted(DECK, key=INDEX.__getitem__))


def mask_of(cards: Iterable[Card]) -> int:
    return sum(map(_BIT.__getitem__, cards))


def indexes(mask: int) -> Iterator[int]:
    while mask:
        yield lowest(mask)
        mask &= mask - 1


@inlined
def twins(cards: int) -> int:
    return ((cards & FIRST_TWINS) << 1) | ((cards >> 1) & FIRST_TWINS)


@inlined
def classes(cards: int) -> int:
    return ((cards | cards >> 1) & FIRST_TWINS) * 3


@inlined
def class_sizes(cards: int) -> int:
    """How many of the cards are in each class, as two-bit numbers."""
    return (cards & FIRST_TWINS) + ((cards >> 1) & FIRST_TWINS)


@inlined
def _swap_classes(cards: int) -> int:
    return ((cards & FIRST_CLASSES) << 2) | ((cards >> 2) & FIRST_CLASSES)


@inlined
def successors(cards: int) -> int:
    """The next higher card of each one's suit."""
    return _swap_classes(cards << 4)


@inlined
def predecessors(cards: int) -> int:
    return _swap_classes(cards >> 4)


@inlined
def with_higher(cards: int) -> int:
    """The cards, and all that follow them in their suits."""
    cards |= successors(cards)
    cards = (cards | cards << 8) & ALL
    cards = (cards | cards << 16) & ALL
    return (cards | cards << 32) & ALL


@inlined
def suit_of(card: int) -> int:
    return (card ^ (card >> 1 & 2)) & 3


@inlined
def next_to_rise(home: int) -> int:
    return (successors(home) | ACES) & ~home


@inlined
def foundation_tops(home: int) -> int:
    return home & ~predecessors(home)


@inlined
def safe(home: int) -> int:
    """Cards that the columns can do without, since whatever could lie on them can rise instead.

    The other colour must be up to two ranks below, and the twin's suit to three ranks below.
    """
    other_colour = (home & twins(home)) << 8 | 0xFF
    twin_suit = twins(home) << 12 | 0xFFF
    return _swap_classes(other_colour & twin_suit)
