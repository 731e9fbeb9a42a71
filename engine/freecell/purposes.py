"""Says what the first move of a line is for, by replaying the line."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from engine.cards import Card, name
from engine.contract import Hint
from engine.freecell import rules
from engine.freecell.notation import CELL, FOUNDATION, column_index, split
from engine.freecell.state import State
from engine.text import Text

NOTHING_USEFUL = Hint(None, Text("No useful move found."))
HORIZON = 10
"""How many moves ahead a purpose may lie."""


class _Turn(NamedTuple):
    """A move of the line, with the positions on either side."""

    before: State
    move: str
    after: State

    @property
    def card(self) -> Card:
        return split(self.move)[0]

    @property
    def goes_up(self) -> bool:
        return split(self.move)[1] == FOUNDATION

    @property
    def onto(self) -> Card | None:
        return lands_on(self.before, self.move)


def hint_for(state: State, line: Sequence[str]) -> Hint:
    """The first move of a legal line, with its purpose."""
    if not line:
        return NOTHING_USEFUL
    order, purpose = _order(state, line[0]), purpose_of(state, line)
    return Hint(line[0], Text("%(order)s That %(purpose)s.", order=order, purpose=purpose))


def lands_on(state: State, move: str) -> Card | None:
    """The card that a move builds on, if it builds on one."""
    target = column_index(move)
    return state.columns[target][-1] if target is not None and state.columns[target] else None


def purpose_of(state: State, line: Sequence[str]) -> Text:
    """What the line gains by its first move, such as "empties column 4"."""
    states = list(accumulate(line[:HORIZON], rules.play, initial=state))
    first, *later = map(_Turn, states, line, states[1:])
    if first.goes_up and rules.is_safe(state, first.card):
        return Text("risks nothing, as the columns no longer need it")
    for source in (_digging, _room_for_a_run, _opening):
        for purpose in source(first, later):
            return purpose
    if (index := state.column_of(first.card)) is None:
        return Text("frees a cell")
    return Text("uncovers %(card)s", card=name(first.after.columns[index][-1]))


def _order(state: State, move: str) -> Text:
    card, spot = split(move)
    if spot == FOUNDATION:
        return Text("Send up %(card)s.", card=name(card))
    if spot == CELL:
        return Text("Put %(card)s in a cell.", card=name(card))
    if top := lands_on(state, move):
        return Text("Put %(card)s on %(top)s.", card=name(card), top=name(top))
    return Text("Put %(card)s in empty column %(number)s.", card=name(card), number=spot)


def _digging(first: _Turn, later: Sequence[_Turn]) -> Iterator[Text]:
    """What the line gets at by taking cards off this column, before it puts any back."""
    if (index := first.before.column_of(first.card)) is None:
        return
    if not (left := first.after.columns[index]):
        yield Text("empties column %(number)s", number=index + 1)
    moved = None
    for turn in later:
        if column_index(turn.move) == index:
            names = {"card": name(turn.before.columns[index][-1]), "other": name(turn.card)}
            if turn.onto == left[-1]:
                yield Text("uncovers %(card)s, so that %(other)s can go on it", **names)
            yield Text("helps to uncover %(card)s, so that %(other)s can go on it", **names)
        if turn.before.column_of(turn.card) != index:
            continue
        if turn.goes_up and turn.card == left[-1]:
            yield Text("frees %(card)s for its foundation", card=name(turn.card))
        if turn.goes_up:
            yield Text("helps to dig out %(card)s for its foundation", card=name(turn.card))
        if not turn.after.columns[index]:
            yield Text("helps to empty column %(number)s", number=index + 1)
        moved = moved or turn
    if moved and moved.onto:
        yield Text("frees %(card)s to go on %(top)s", card=name(moved.card), top=name(moved.onto))


def _room_for_a_run(first: _Turn, later: Sequence[_Turn]) -> Iterator[Text]:
    """A run that the line moves while this move's room lasts, and that was too long before."""
    for turn in later:
        if turn.before.room() <= first.before.room():
            return
        size = 1 + len(turn.before.above(turn.card))
        if size > first.before.room():
            yield Text(
                "makes room to move %(count)s cards together, from %(card)s down",
                count=size,
                card=name(turn.card),
            )


def _opening(first: _Turn, later: Sequence[_Turn]) -> Iterator[Text]:
    """The next card that follows this one, to its foundation or to its column."""
    for turn in later:
        if first.goes_up and turn.goes_up and turn.card[1] == first.card[1]:
            yield Text("lets %(card)s follow it", card=name(turn.card))
        target = column_index(first.move)
        if target is not None and turn.onto == first.after.columns[target][-1]:
            if turn.before.column_of(first.card) == target:
                yield Text("makes a place for %(card)s", card=name(turn.card))
            return
