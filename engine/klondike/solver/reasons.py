"""Why a move was a mistake.

The wins that it threw away are played again after it, each until one of its moves is no longer
legal. A reason is what stops most of them, and is given only if it shows in the position itself.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.cards import Card
from engine.compiled.jit import Ints
from engine.contract import Reason
from engine.klondike.notation import DRAW
from engine.klondike.reasons import COVERED, NO_SPOT, UNREACHED, reason_for
from engine.klondike.solver.guessing import TURN, play_in_guess, unseen_cards
from engine.klondike.solver.layouts import Play
from engine.klondike.solver.masks import CARDS
from engine.klondike.solver.model import (
    CARD,
    FIRST_TALON,
    RISE,
    WASTE_BITS,
    Position,
    legal,
    play,
    reachable,
)
from engine.klondike.state import State

WINS_REPLAYED = 16


class Win(NamedTuple):
    deal: Ints
    plan: list[int]


def wins_thrown_away(deals: Ints, plans: NDArray[np.int8], first: int) -> list[Win]:
    return [
        Win(deal, [move for move in (first, *plan.tolist()) if move != TURN])
        for deal, plan in zip(deals[:WINS_REPLAYED], plans, strict=False)
    ]


def aim(state: State, wins: Sequence[Win], reason: Reason | None) -> Card:
    """The unseen card, playable at once, that the wins most often take from the stock."""
    wanted = [
        card
        for card in unseen_cards(state)
        if state.foundation_takes(card) or any(column.takes(card) for column in state.columns)
    ]
    if reason and reason["piece"] in wanted:
        return reason["piece"]
    taken = Counter(card for win in wins for card in _from_talon(win)[:4] if card in wanted)
    return max(wanted, key=taken.__getitem__, default="")


def find(state: State, move: str, played: Play, wins: Sequence[Win]) -> Reason | None:
    if move == DRAW:
        takers = sum(_from_talon(win)[:1] == list(state.waste[-1:]) for win in wins)
        is_needed = state.waste and 2 * takers >= len(wins)
        return Reason(kind="drew_past", piece=state.waste[-1]) if is_needed else None
    stops = Counter(stop for win in wins if (stop := _first_stop(win, played)))
    found = [
        (reason, how, count)
        for (how, card), count in stops.most_common()
        if (reason := reason_for(state, move, how, card, card in unseen_cards(state)))
    ]
    # A card that is out of reach at once says more than one that will be later.
    for reason, how, _ in sorted(found, key=lambda each: each[0]["kind"] == "regrouped"):
        if 2 * sum(count for _, alike, count in found if alike == how) >= len(wins):
            return reason
    return None


def _from_talon(win: Win) -> list[Card]:
    talon = int(win.deal[FIRST_TALON])
    return [CARDS[move & CARD] for move in win.plan if talon >> (move & CARD) & 1]


def _after(deal: Ints, played: Play) -> Position:
    root = np.array(played.at, np.int64)
    at = play_in_guess(deal, root, played.move, played.at.key & WASTE_BITS)
    return Position(*map(int, at))


def _first_stop(win: Win, played: Play) -> tuple[str, Card] | None:
    deal, at = win.deal, _after(win.deal, played)
    for move in win.plan:
        card = move & CARD
        if legal(deal, at)[bool(move & RISE)] >> card & 1:
            at = Position(*map(int, play(deal, at, move)))
        elif card == played.move & CARD:
            continue
        elif at.talon >> card & 1 and not reachable(deal, at, 1 << card):
            return UNREACHED, CARDS[card]
        else:
            return COVERED if move & RISE else NO_SPOT, CARDS[card]
    return None
