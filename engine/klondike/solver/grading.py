"""A deal's level, from how many quick and imperfect players win it."""

import numpy as np

from engine.cards import DECK
from engine.klondike.solver.guessing import TURN
from engine.klondike.solver.model import WASTE_BITS, encode
from engine.klondike.solver.playout import cards_home
from engine.klondike.state import State
from engine.levels import EASY, HARD, MEDIUM

PLAYERS = 2_000
FEWEST_WINS = {1: {EASY: 1_500, MEDIUM: 280}, 3: {EASY: 480, MEDIUM: 90}}
"""By variant. Draw 3 has more hard deals, or a simple player would hardly win a medium one."""


def wins(state: State) -> int:
    deal, at = encode(state)
    # Turning to where the waste already is leaves the first move to the players.
    homes = cards_home(deal[np.newaxis], at, TURN, at.key & WASTE_BITS, PLAYERS)
    return int(np.count_nonzero(homes == len(DECK)))


def grade(state: State) -> str | None:
    if state.is_vegas:
        return None
    won = wins(state)
    return next((level for level, fewest in FEWEST_WINS[state.draw].items() if won >= fewest), HARD)
