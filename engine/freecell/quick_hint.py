"""Instant hints that play as a sensible person does: dig in one column, then tidy up.

A plan is at most one move on to a card, then some cards off one column, then whatever can leave
the cells. Only plans that make progress count, and the one with the best end, less its length, is
chosen. What is left of a plan is a plan too, and scores better by a move. So the score falls with
each hint until progress is made, which can't be undone, and these hints can't loop.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine.cards import DECK, PARENTS, RANK, SUIT, Card
from engine.contract import Hint
from engine.freecell import rules
from engine.freecell.notation import column_index, to_cell, to_column, to_foundation
from engine.freecell.purposes import hint_for
from engine.freecell.state import Column, State, breaks, last_run

# What a position costs, against 1 for a move.
_CARD_LEFT = 3
_OUT_OF_ORDER = 3
_ON_A_LOWER_CARD = 4
_ON_ITS_OWN_SUIT = 3
_ON_A_WANTED_CARD = 2
_ROOM = (44, 28, 17, 9, 3, 0)
"""By the number of empty cells and columns."""
_EMPTY_COLUMN = 4


class _Plan(NamedTuple):
    moves: tuple[str, ...]
    end: State

    def then(self, move: str) -> "_Plan":
        """With one more move, and the safe ones that follow it."""
        after = rules.play(self.end, move)
        safe, end = rules.send_up(after, rules.is_safe)
        return _Plan((*self.moves, move, *safe), end)


def advise(state: State) -> Hint:
    moves = best_plan(state)
    hint = hint_for(state, moves)
    is_reversible = bool(moves) and rules.play(state, moves[0]).work_left() == state.work_left()
    return replace(hint, may_be_undone=is_reversible)


def best_plan(state: State) -> tuple[str, ...]:
    """Empty if no plan makes progress."""
    if plain := rules.safe_moves(state) or rules.automatic_finish(state):
        return tuple(plain)
    work_left = state.work_left()
    plans = [plan for plan in _plans(state) if plan.end.work_left() < work_left]
    return min(plans, key=lambda plan: _cost(plan.end) + len(plan.moves)).moves if plans else ()


def _plans(state: State) -> Iterator[_Plan]:
    start = _Plan((), state)
    openings = [
        start.then(move)
        for move in rules.legal(state)
        if (target := column_index(move)) is not None and state.columns[target]
    ]
    for opening in (start, *openings):
        yield from _tidied(opening)
        for index in range(len(state.columns)):
            plan = opening
            while move := _next_off(plan.end, index):
                plan = plan.then(move)
                yield from _tidied(plan)


def _tidied(plan: _Plan) -> Iterator[_Plan]:
    """The plan, and the plan after each card that can then leave its cell."""
    yield plan
    while move := next(filter(None, (_placing(plan.end, card) for card in plan.end.free)), None):
        yield (plan := plan.then(move))


def _next_off(state: State, index: int) -> str | None:
    """The natural way to take the last card or run off a column."""
    column = state.columns[index]
    run = last_run(column)
    if not run:
        return None
    for card in run[-state.room() :]:
        if move := _placing(state, card, may_go_up=card == run[-1]):
            return move
    fits = len(run) < len(column) and state.empty_columns and len(run) <= state.room(True)
    if fits and (len(run) > 1 or not state.empty_cells):
        return to_column(run[0], state.columns.index(()))
    return to_cell(run[-1]) if state.empty_cells else None


def _placing(state: State, card: Card, may_go_up: bool = True) -> str | None:
    if may_go_up and state.foundation_takes(card):
        return to_foundation(card)
    for index, column in enumerate(state.columns):
        if column and column[-1] in PARENTS[card]:
            return to_column(card, index)
    return None


def _cost(state: State) -> int:
    room = min(state.empty_cells + state.empty_columns, len(_ROOM) - 1)
    return (
        _CARD_LEFT * (len(DECK) - sum(state.foundations))
        + sum(map(_disorder, state.columns))
        + _ON_A_WANTED_CARD * sum(len(state.above(card)) for card in state.wanted())
        + _ROOM[room]
        - _EMPTY_COLUMN * state.empty_columns
    )


@lru_cache(maxsize=4096)
def _disorder(column: Column) -> int:
    cost = _OUT_OF_ORDER * breaks(column)
    for depth, card in enumerate(column):
        lower = [under for under in column[:depth] if RANK[under] < RANK[card]]
        cost += _ON_A_LOWER_CARD * bool(lower)
        cost += _ON_ITS_OWN_SUIT * any(SUIT[under] == SUIT[card] for under in lower)
    return cost
