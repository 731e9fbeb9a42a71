"""The baseline: instant hints from fixed priorities, blind to unseen cards.

Every move it gives lowers a count that no later hint raises: hidden cards, cards in the stock and
waste, cards off the foundations, or columns headed by a card other than a king. It invites a draw
only towards an unseen or playable card, and never past a playable one. So its hints can't loop.
"""

from collections.abc import Iterator

from engine.cards import CHILDREN, KING, RANK, SUIT, Card, name
from engine.contract import Hint
from engine.klondike.notation import DRAW, to_column, to_foundation
from engine.klondike.state import State
from engine.text import Text

NOTHING_USEFUL = Hint(None, Text("No useful move found."))


def advise(state: State) -> Hint:
    for source in (_safe_rises, _uncoverings, _room_for_a_king, _waste_plays, _draws, _any_rises):
        for hint in source(state):
            return hint
    return NOTHING_USEFUL


def _spot_for(state: State, card: Card) -> str | None:
    for index, column in enumerate(state.columns):
        if column.takes(card):
            return to_column(card, index)
    return None


def _rising(state: State) -> list[Card]:
    uncovered = [column.cards[-1] for column in state.columns if column.cards]
    cards = filter(state.foundation_takes, [*uncovered, *state.waste[-1:]])
    return sorted(cards, key=RANK.__getitem__)


def _safe_rises(state: State) -> Iterator[Hint]:
    for card in _rising(state):
        children_are_up = all(state.foundations[SUIT[c]] >= RANK[c] for c in CHILDREN[card])
        if RANK[card] <= 2 or children_are_up:
            yield Hint(
                to_foundation(card),
                Text("Send up %(card)s: the columns no longer need it.", card=name(card)),
            )


def _uncoverings(state: State) -> Iterator[Hint]:
    for column in sorted(state.columns, key=lambda column: -column.hidden):
        if not column.hidden:
            return
        head = column.face_up[0]
        move = _spot_for(state, head)
        if move is None and len(column.face_up) == 1 and state.foundation_takes(head):
            move = to_foundation(head)
        if move:
            yield Hint(move, Text("Move %(card)s to turn a hidden card over.", card=name(head)))


def _room_for_a_king(state: State) -> Iterator[Hint]:
    waiting = [column.face_up[0] for column in state.columns if column.hidden]
    waiting += state.waste[-1:] if state.unturned else state.reachable()
    if not all(column.cards for column in state.columns) or KING not in map(RANK.get, waiting):
        return
    for column in state.columns:
        if not column.hidden and (move := _spot_for(state, column.cards[0])):
            yield Hint(
                move, Text("Move %(card)s to free a column for a king.", card=name(column.cards[0]))
            )


def _waste_plays(state: State) -> Iterator[Hint]:
    for card in state.waste[-1:]:
        if move := _spot_for(state, card):
            yield Hint(move, Text("Bring %(card)s into play from the waste.", card=name(card)))
        elif state.foundation_takes(card):
            yield _rise(card)


def _draws(state: State) -> Iterator[Hint]:
    if state.unturned:
        yield Hint(DRAW, Text("Draw: the stock holds cards that you haven’t seen."))
        return
    for card in state.reachable():
        if state.foundation_takes(card) or _spot_for(state, card):
            yield Hint(DRAW, Text("Draw until you reach %(card)s.", card=name(card)))


def _any_rises(state: State) -> Iterator[Hint]:
    return map(_rise, _rising(state))


def _rise(card: Card) -> Hint:
    return Hint(to_foundation(card), Text("Send %(card)s to its foundation.", card=name(card)))
