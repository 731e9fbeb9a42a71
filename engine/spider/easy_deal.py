"""A deal that is known to be winnable, made with no solver.

The quick hints win most one-suit deals, and almost none with four suits. So this wins a one-suit
deal, and then paints each of its eight finished runs in one suit. If no run was split on the way,
the same moves still win.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from engine.cards import KING
from engine.contract import Illegal, Json
from engine.selfplay import follow_hints
from engine.spider import RULES
from engine.spider.deal import SUITS_IN_PLAY, shuffle
from engine.spider.notation import DRAW, split
from engine.spider.quick_hint import advise
from engine.spider.state import RUNS, State

Spot = tuple[int, int]
"""A pile, the stock being the last, and a depth in it."""


def easy_deal(randomness: Random, suits: int) -> Json | None:
    """A setup whose win has been replayed, or None: about two tries in three fail."""
    plain = shuffle(randomness, suits=1)
    start = RULES.start(plain)
    played = list(follow_hints(RULES, start, partial(advise, may_split=False)))
    if not played[-1][1].won():
        return None
    paints = randomness.sample(SUITS_IN_PLAY[suits] * (RUNS // suits), RUNS)
    suit_at = {
        spot: paint
        for paint, run in zip(paints, _finished_runs(start, played), strict=True)
        for spot in run
    }
    *tableau, stock = (
        [card[0] + suit_at[pile, depth] for depth, card in enumerate(cards)]
        for pile, cards in enumerate([*plain["tableau"], plain["stock"]])
    )
    setup = {"suits": suits, "tableau": tableau, "stock": stock}
    try:
        return setup if RULES.start(setup | {"moves": [move for move, _ in played]}).won() else None
    except Illegal:  # Cards that moved together were later parted, and painted differently.
        return None


def _finished_runs(start: State, played: Sequence[tuple[str, State]]) -> Iterator[list[Spot]]:
    """For each run that left the table, where its cards lay at the start."""
    *columns, stock = (
        [(pile, depth) for depth in range(len(cards))]
        for pile, cards in enumerate([*(column.cards for column in start.columns), start.stock])
    )
    for move, after in played:
        if move == DRAW:
            for spots in columns:
                spots.append(stock.pop(0))
        else:
            source, size, target = split(move)
            columns[target] += columns[source][-size:]
            del columns[source][-size:]
        for spots, column in zip(columns, after.columns, strict=True):
            if len(spots) > len(column.cards):
                yield [spots.pop() for _ in range(KING)]
