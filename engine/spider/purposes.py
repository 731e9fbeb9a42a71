"""Says what a plan is for, by replaying it on the seen cards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce

from engine.cards import name, suit_name
from engine.contract import Hint
from engine.spider import seen
from engine.spider.notation import DRAW, split
from engine.spider.state import State
from engine.text import Text

NOTHING_USEFUL = Hint(None, Text("No useful move found."))
MOST_PURPOSES = 2


def hint_for(state: State, plan: Sequence[str]) -> Hint:
    """The hint that begins a plan. Only a plan's last move may be a draw."""
    if not plan:
        return NOTHING_USEFUL
    if plan[0] == DRAW:
        return Hint(DRAW, Text("Draw: no move here is worth making first."), (DRAW,))
    said, purpose = say_move(state, plan[0]), purpose_of(state, plan)
    if len(plan) == 1:
        reason = Text("Move %(move)s. That %(purpose)s.", move=said, purpose=purpose)
    else:
        reason = Text(
            "Move %(move)s. That starts a plan of %(count)s moves, which %(purpose)s.",
            move=said,
            count=len(plan),
            purpose=purpose,
        )
    return Hint(plan[0], reason, tuple(plan))


def say_move(state: State, move: str) -> Text:
    """What moves and where to. Twins are told apart by their columns."""
    source, size, target = split(move)
    return Text(
        "%(card)s from column %(source)s to column %(target)s",
        card=name(state.columns[source].cards[-size]),
        source=source + 1,
        target=target + 1,
    )


def purpose_of(state: State, plan: Sequence[str]) -> Text:
    """Such as "turns a card in column 4 and keeps your empty column"."""
    end = reduce(seen.apply, plan, state)
    first, *others = [*_gains(state, end), *_outlook(state, end, plan)][:MOST_PURPOSES] or [
        Text("changes which cards are free to build on")
    ]
    return Text("%(first)s and %(second)s", first=first, second=others[0]) if others else first


def _gains(start: State, end: State) -> Iterator[Text]:
    runs, turns = end.finished[len(start.finished) :], seen.turning(end)
    if len(runs) > 1:
        yield Text("finishes %(count)s runs", count=len(runs))
    elif runs:
        yield Text("finishes a run of %(suit)s", suit=suit_name(runs))
    if len(turns) > 1:
        yield Text("turns %(count)s cards", count=len(turns))
    elif turns:
        yield Text("turns a card in column %(number)s", number=turns[0] + 1)
    had, has = start.empty_columns(), end.empty_columns()
    if len(has) > len(had) + 1:
        yield Text("empties %(count)s columns", count=len(has) - len(had))
    elif len(has) > len(had):
        yield Text("empties column %(number)s", number=min(set(has) - set(had)) + 1)
    elif len(has) == len(had) == 1 and turns:
        yield Text("keeps your empty column") if has == had else Text("leaves you an empty column")
    if not runs and seen.gains(end).joins > seen.gains(start).joins:
        yield _joining(start, end)
    elif not (runs or turns) and (uncovered := _uncovered(start, end)):
        yield uncovered


def _joining(start: State, end: State) -> Text:
    if start.suits == 1:
        return Text("builds a longer run")
    card, *others = (Counter(seen.joined(end)) - Counter(seen.joined(start))).elements()
    if others:
        return Text("joins cards of one suit")
    return Text("joins %(card)s to its own suit", card=name(card))


def _uncovered(start: State, end: State) -> Text | None:
    """A card that was covered and no longer is."""
    for number, (old, new) in enumerate(zip(start.columns, end.columns, strict=True), 1):
        if new.face_up and new.cards == old.cards[: len(new.cards)] != old.cards:
            return Text(
                "uncovers %(card)s in column %(number)s", card=name(new.cards[-1]), number=number
            )
    return None


def _outlook(start: State, end: State, plan: Sequence[str]) -> Iterator[Text]:
    if start.stock and not start.can_draw() and end.can_draw() and not seen.turning(end):
        yield Text("fills every column, so that you can draw")
    elif plan[-1] == DRAW:
        yield Text("gets you ready to draw")
