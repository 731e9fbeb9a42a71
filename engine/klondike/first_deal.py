"""A newcomer's first deal: easy, known to be winnable, and made with no solver."""

from random import Random

from engine.cards import RANK
from engine.contract import Json
from engine.klondike import RULES, shuffle
from engine.selfplay import follow_hints


def first_deal(randomness: Random) -> Json:
    """A draw-1 shuffle in which no card covers a lower one, and which the quick hints win."""
    while True:
        setup = shuffle(randomness, draw=1)
        for column in setup["tableau"]:
            column.sort(key=lambda card: -RANK[card])
        played = follow_hints(RULES, RULES.start(setup), RULES.quick_hint)
        if any(state.won() for _, state in played):
            return setup
