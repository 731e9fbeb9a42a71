"""FreeCell positions, written as text."""

from engine.cards import DECK, KING, RANK, SUIT, SUITS
from engine.freecell import RULES


def setup(*columns, free="", cells=4, rest=None):
    """Each foundation stops under the lowest card of its suit that is named.

    The higher cards that aren't named go, kings first, under those of column `rest`.
    """
    tableau = [column.split() for column in columns] + [[] for _ in range(8 - len(columns))]
    named = [card for pile in (*tableau, free.split()) for card in pile]
    up = [
        min((RANK[card] - 1 for card in named if card[1] == suit), default=KING) for suit in SUITS
    ]
    if rest:
        left = [card for card in DECK if card not in named and RANK[card] > up[SUIT[card]]]
        tableau[rest - 1][:0] = sorted(left, key=RANK.get)[::-1]
    foundations = dict(zip(SUITS, up, strict=True))
    return {"cells": cells, "tableau": tableau, "free": free.split(), "foundations": foundations}


def position(*columns, **options):
    return RULES.start(setup(*columns, **options))
