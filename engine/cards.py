"""A card is its two-letter code, such as `9H`; these tables answer questions about it."""

import unicodedata

from engine.contract import Unreadable
from engine.text import Text, excerpt

Card = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = 13
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

RANK = {card: RANKS.index(card[0]) + 1 for card in DECK}
SUIT = {card: SUITS.index(card[1]) for card in DECK}
RED = {card: card[1] in "DH" for card in DECK}

_SUIT_NAMES = (Text("clubs"), Text("diamonds"), Text("hearts"), Text("spades"))


def card_of(rank: int, suit: int) -> Card:
    return DECK[suit * KING + rank - 1]


def _of_colour(rank: int, red: bool) -> tuple[Card, ...]:
    return tuple(card for card in DECK if RANK[card] == rank and RED[card] == red)


PARENTS = {card: _of_colour(RANK[card] + 1, not RED[card]) for card in DECK}
"""The cards that each card may lie on, where columns build down in alternating colours."""
CHILDREN = {card: _of_colour(RANK[card] - 1, not RED[card]) for card in DECK}
TWINS = {card: _of_colour(RANK[card], RED[card]) for card in DECK}
"""The card itself, and the other one of its rank and colour."""


def unpack(text: str) -> tuple[Card, ...]:
    """The cards of a snapshot's pile, whose codes are written end to end."""
    return tuple([text[start : start + 2] for start in range(0, len(text), 2)])


def tidy(text: str) -> str:
    """A typed card or move in capitals, with no spaces and with T for 10."""
    return "".join(unicodedata.normalize("NFKC", text).split()).upper().replace("10", "T")


def read_card(text: object) -> Card:
    card = tidy(text) if isinstance(text, str) else ""
    if card not in RANK:
        raise Unreadable(
            Text("“%(text)s” is not a card. Write a rank and a suit, like 9H.", text=excerpt(text))
        )
    return card


def suit_name(suit: str) -> Text:
    return _SUIT_NAMES[SUITS.index(suit)]


def name(card: Card) -> Text:
    """The card's name with its article, which in French depends on the rank."""
    suit = suit_name(card[1])
    match card[0]:
        case "A":
            return Text("the ace of %(suit)s", suit=suit)
        case "J":
            return Text("the jack of %(suit)s", suit=suit)
        case "Q":
            return Text("the queen of %(suit)s", suit=suit)
        case "K":
            return Text("the king of %(suit)s", suit=suit)
    return Text("the %(number)s of %(suit)s", number=RANK[card], suit=suit)
