"""Why a move lost a win.

The win is played again after it. The first card that can't make its move shows what was taken away.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from engine.cards import CHILDREN, KING, PARENTS, RANK, SUIT, TWINS, Card
from engine.contract import Reason
from engine.klondike import rules
from engine.klondike.notation import DRAW, split, to_column, to_foundation
from engine.klondike.state import State

UNREACHED, NO_SPOT, COVERED = "unreached", "no spot", "covered"
STOPPED = "stopped"
"""The kind of reason that only names the card, where no more shows in the position."""


def why_it_lost(state: State, move: str, saving: Sequence[str]) -> Reason | None:
    """With every card shown."""
    stop = _first_stop(rules.apply(state, move), saving)
    if stop is None:
        return None
    how, card = stop
    reason = Reason(kind=_kind(state, move, how, card) or STOPPED, piece=card, is_open=True)
    if reason["kind"] in ("wrong_twin", "wrong_king") and (
        follower := _follower(state, split(move)[0], card, saving)
    ):
        reason["follower"] = follower
    return reason


def _follower(state: State, moved: Card, card: Card, saving: Sequence[str]) -> Card | None:
    """The first card that the win builds on a card of the talon, unless `moved` has room for it."""
    if card not in state.waste + state.stock:
        return None
    is_laden = any(moved in column.cards[:-1] for column in state.columns)
    for step, before in zip(saving, accumulate(saving, rules.apply, initial=state), strict=False):
        other, column = (None, None) if step == DRAW else split(step)
        if column is not None and before.columns[column].cards[-1:] == (card,):
            return other if is_laden or other not in CHILDREN[moved] else None
    return None


def _kind(state: State, move: str, how: str, card: Card) -> str | None:
    if move == DRAW:
        is_passed = card in state.reachable() and card not in rules.apply(state, DRAW).reachable()
        return "drew_past" if is_passed else None
    moved, column = split(move)
    if how == NO_SPOT and column is None and _lies_under(PARENTS[card], moved):
        return "kept_up"
    is_face_down = any(card in cards[:hidden] for cards, hidden in state.columns)
    reason = reason_for(state, move, how, card, is_face_down)
    return reason and reason["kind"]


def _lies_under(cards: Iterable[Card], top: Card) -> bool:
    """Whether one of them is just under `top` on its foundation."""
    return any(SUIT[card] == SUIT[top] and RANK[card] == RANK[top] - 1 for card in cards)


def _first_stop(state: State, line: Sequence[str]) -> tuple[str, Card] | None:
    """Plays the line's cards in order, drawing and shifting runs as each one needs."""
    for card, column in (split(step) for step in line if step != DRAW):
        if card in state.waste + state.stock:
            if card not in state.reachable():
                return UNREACHED, card
            while state.waste[-1:] != (card,):
                state = rules.apply(state, DRAW)
        if column is None:
            after = state if is_home(state, card) else _sent_up(state, card)
        elif any(card in other.face_up[1:] for other in state.columns):
            after = state
        else:
            after = _placed(state, card) or _placed_on_a_card_brought_back(state, card)
        if after:
            state = after
        elif not is_home(state, card):
            return COVERED if column is None else NO_SPOT, card
    return None


def is_home(state: State, card: Card) -> bool:
    return state.foundations[SUIT[card]] >= RANK[card]


def _placed(state: State, card: Card) -> State | None:
    if RANK[card] == KING and any(c.cards[:1] == (card,) and not c.hidden for c in state.columns):
        return state
    legal = rules.legal(state)
    moves = (to_column(card, index) for index in range(len(state.columns)))
    return next((rules.apply(state, move) for move in moves if move in legal), None)


def _placed_on_a_card_brought_back(state: State, card: Card) -> State | None:
    returns = (_placed(state, parent) for parent in PARENTS[card] if is_home(state, parent))
    return next(filter(None, (_placed(after, card) for after in returns if after)), None)


def _sent_up(state: State, card: Card) -> State | None:
    for column in state.columns:
        if card in column.face_up[:-1]:
            state = _placed(state, column.cards[column.cards.index(card) + 1]) or state
    move = to_foundation(card)
    return rules.apply(state, move) if move in rules.legal(state) else None


def reason_for(state: State, move: str, how: str, card: Card, is_unseen: bool) -> Reason | None:
    """What the move did to stop a card in that way, if it shows in the position."""
    after = rules.apply(state, move)
    moved, column = split(move)
    if how == UNREACHED:
        kind = None if is_unseen else _out_of_reach(state, after, card)
    elif how == COVERED:
        kind = None if column is None else _in_the_way(state, moved, column, card)
    elif column is None:
        kind = "sent_up" if card in CHILDREN[moved] else None
    else:
        kind = _spot_taken(state, moved, card, is_unseen)
    return Reason(kind=kind, piece=card) if kind else None


def _out_of_reach(state: State, after: State, card: Card) -> str | None:
    if state.draw == 1 or state.waste == after.waste:
        return None
    is_lost_at_once = card in state.reachable() and card not in after.reachable()
    return "out_of_reach" if is_lost_at_once else "regrouped"


def _in_the_way(state: State, moved: Card, column: int, card: Card) -> str | None:
    if state.columns[column].cards[-1:] == (card,):
        return "covered"
    is_under_twin = any(card in other.face_up[:-1] for other in state.columns)
    return "pinned" if card in PARENTS[moved] and is_under_twin else None


def _spot_taken(state: State, moved: Card, card: Card, is_unseen: bool) -> str | None:
    is_king = RANK[moved] == KING
    if not (RANK[card] == KING if is_king else card in TWINS[moved]):
        return None
    if sum(other.takes(card) for other in state.columns) > 1:
        return None
    if is_king:
        return "wrong_king"
    if is_unseen:
        return "too_soon"
    if any(other.hidden and other.face_up[0] == card for other in state.columns):
        return "left_buried"
    is_waiting = card in state.waste + state.stock or rules.column_of(state, card) is not None
    return "wrong_twin" if is_waiting else None
