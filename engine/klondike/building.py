"""Which card may lie on which: columns build down in alternating colours."""

from engine.cards import DECK, RANK, RED, Card


def _of_colour(rank: int, red: bool) -> tuple[Card, ...]:
    return tuple(card for card in DECK if RANK[card] == rank and RED[card] == red)


PARENTS = {card: _of_colour(RANK[card] + 1, not RED[card]) for card in DECK}
"""The cards that each card may lie on in a column."""
CHILDREN = {card: _of_colour(RANK[card] - 1, not RED[card]) for card in DECK}
TWINS = {card: _of_colour(RANK[card], RED[card]) for card in DECK}
"""The card itself, and the other one of its rank and colour."""
