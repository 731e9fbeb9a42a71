"""Why a move was a mistake.

The wins that it threw away are played again after it, each until one of its moves is no longer
legal. A reason is what stops most of them, and is given only if it shows in the position itself.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.cards import CHILDREN, KING, PARENTS, RANK, TWINS, Card
from engine.compiled.jit import Ints
from engine.contract import Reason
from engine.klondike import rules
from engine.klondike.notation import DRAW, split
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
UNREACHED, NO_SPOT, COVERED = "unreached", "no spot", "covered"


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
        if (reason := _reason(state, move, how, card))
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


def _reason(state: State, move: str, how: str, card: Card) -> Reason | None:
    after = rules.apply(state, move)
    moved, column = split(move)
    if how == UNREACHED:
        kind = _out_of_reach(state, after, card)
    elif how == COVERED:
        kind = None if column is None else _in_the_way(state, moved, column, card)
    elif column is None:
        kind = "sent_up" if card in CHILDREN[moved] else None
    else:
        kind = _spot_taken(state, moved, card)
    return Reason(kind=kind, piece=card) if kind else None


def _out_of_reach(state: State, after: State, card: Card) -> str | None:
    if state.draw == 1 or state.waste == after.waste:
        return None
    if card in unseen_cards(state):
        return None
    is_lost_at_once = card in state.reachable() and card not in after.reachable()
    return "out_of_reach" if is_lost_at_once else "regrouped"


def _in_the_way(state: State, moved: Card, column: int, card: Card) -> str | None:
    if state.columns[column].cards[-1:] == (card,):
        return "covered"
    is_under_twin = any(card in other.face_up[:-1] for other in state.columns)
    return "pinned" if card in PARENTS[moved] and is_under_twin else None


def _spot_taken(state: State, moved: Card, card: Card) -> str | None:
    is_king = RANK[moved] == KING
    if not (RANK[card] == KING if is_king else card in TWINS[moved]):
        return None
    if sum(other.takes(card) for other in state.columns) > 1:
        return None
    if is_king:
        return "wrong_king"
    if card in unseen_cards(state):
        return "too_soon"
    if any(other.hidden and other.face_up[0] == card for other in state.columns):
        return "left_buried"
    is_waiting = card in state.waste + state.stock or rules.column_of(state, card) is not None
    return "wrong_twin" if is_waiting else None
