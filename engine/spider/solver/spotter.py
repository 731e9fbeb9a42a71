"""Finds what the seen cards guaranteed, and the player let go. See docs/coach.md.

A trade, such as an empty column for a turned card, is never a mistake. A line must get all that
the player got or could still get, and something more.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from engine.cards import KING, RANK
from engine.contract import Missed, Reason, Spotted, Spotter
from engine.spider import review_words as kinds
from engine.spider import rules, seen
from engine.spider.deal import COLUMN_SIZES
from engine.spider.notation import DRAW, split
from engine.spider.review_words import LONGEST_LINE
from engine.spider.solver.search import best_line
from engine.spider.solver.weights import Weights
from engine.spider.state import COLUMNS, RUNS, State, fits

MOVES_LOOKED_AT = 30
"""Back from the end of a stretch."""
LONGEST_TIDYING = 4
LONGEST_TRY = 2 * LONGEST_LINE
VISITS, THOROUGH_VISITS = 1_500, 6_000

_ALL_THERE_IS = Weights(run=400, turn=100, empty=70, more_empty=70, join=4, move=-1, crowd=-3)
_PLAIN_TO_SEE = _ALL_THERE_IS._replace(move=-11)
_ROOM_FIRST = _ALL_THERE_IS._replace(turn=50)
_TIDYING = Weights(join=40, empty=-60, more_empty=-60, move=-9, crowd=-3)
_WHOLE_GAME = sum(COLUMN_SIZES) - COLUMNS + RUNS * (KING - 1)


class Goal(NamedTuple):
    """The least that a line must reach of each of `seen.Gains`."""

    runs: int
    turns: int
    empty: int
    joins: int = 0
    can_draw: int = 0

    def is_met(self, state: State) -> bool:
        has = (*seen.gains(state), state.can_draw())
        return all(least <= count for least, count in zip(self, has, strict=True))


def spot(start: State, moves: Sequence[str]) -> Spotted:
    states = list(accumulate(moves, seen.apply, initial=start))
    missed = _missed_gain(states, moves) or _missed_tidying(states, moves)
    has_gained = seen.gains(states[-1]) > seen.gains(start)
    could_differ = any(len(list(rules.card_moves(state))) > 1 for state in states[:-1])
    return Spotted(bool(missed) or (has_gained and could_differ), missed)


def _missed_gain(states: list[State], moves: Sequence[str]) -> Missed | None:
    """The last move before which a run, a turn or an empty column was there to be had."""
    goals = dict(_goals(states, moves))
    # Before a draw, a turn is worth any joins. At other times it may not be.
    joins = 0 if moves[-1] == DRAW else seen.gains(states[-1]).joins
    for after in reversed(range(len(moves))[-MOVES_LOOKED_AT:]):
        state, move = states[after], moves[after]
        found = best_line(state, _PLAIN_TO_SEE, VISITS)[:LONGEST_LINE]
        for kind, goal in goals.items():
            line = _as_far_as(state, found, goal._replace(joins=joins))
            if not line or reaches(state, [move], goal) is not False:
                continue
            if kind == kinds.EMPTY and moves[-1] == DRAW and not _has_use_for_room(state, line):
                continue
            if _seats_a_king(state, move) and not _seats_a_king(state, line[0]):
                kind = kinds.KING
            return Missed(after, line, Reason(kind=kind, piece=""), list(goal))
    return None


def _goals(states: list[State], moves: Sequence[str]) -> Iterator[tuple[str, Goal]]:
    """Each way to do better than the player, the greatest first."""
    end, has_drawn = states[-1], moves[-1] == DRAW
    still_open = [] if has_drawn else best_line(end, _ALL_THERE_IS, THOROUGH_VISITS)
    runs, turns, empty, _ = seen.gains(reduce(seen.apply, still_open, end))
    yield kinds.RUN, Goal(runs + 1, turns, empty)
    yield kinds.TURN, Goal(runs, turns + 1, empty)
    # A draw needs every column filled, so filling one for it lets nothing go.
    if not (has_drawn and any(state.empty_columns() for state in states)):
        yield kinds.EMPTY, Goal(runs, turns, empty + 1)


def _missed_tidying(states: list[State], moves: Sequence[str]) -> Missed | None:
    if moves[-1] != DRAW:
        return None
    state = states[-1]
    goal = Goal(0, 0, 0, seen.gains(state).joins + 1, can_draw=1)
    line = _as_far_as(state, best_line(state, _TIDYING, VISITS)[:LONGEST_TIDYING], goal)
    reason = Reason(kind=kinds.JOIN, piece="")
    return Missed(len(moves) - 1, line, reason, list(goal)) if line else None


def _as_far_as(state: State, line: list[str], goal: Goal) -> list[str]:
    """The line, cut where it first meets the goal. Empty if it never does."""
    for length, move in enumerate(line, 1):
        if goal.is_met(state := seen.apply(state, move)):
            return line[:length]
    return []


def _has_use_for_room(state: State, line: list[str]) -> bool:
    """Whether, after the line, some run lies on a card that it doesn't fit."""
    columns = reduce(seen.apply, line, state).columns
    return any(
        len(column.face_up) > (size := column.movable)
        and not fits(column.cards[-size], column.cards[-size - 1])
        for column in columns
    )


def _seats_a_king(state: State, move: str) -> bool:
    """Whether the move puts a king in the only empty column."""
    if move == DRAW:
        return False
    source, size, target = split(move)
    return state.empty_columns() == [target] and RANK[state.columns[source].cards[-size]] == KING


def reaches(start: State, moves: Sequence[str], wanted: Sequence[int]) -> bool | None:
    if DRAW in moves:
        return False
    state, goal = reduce(seen.apply, moves, start), Goal(*wanted)
    if goal.is_met(state):
        return True
    ways = [_TIDYING._replace(move=-1)] if goal.can_draw else [_ALL_THERE_IS, _ROOM_FIRST]
    lines = (best_line(state, weights, THOROUGH_VISITS) for weights in ways)
    is_open = len(moves) < LONGEST_TRY and any(_as_far_as(state, line, goal) for line in lines)
    return None if is_open else False


def progress(state: State) -> float:
    """The cards that have been turned and the joins that stand, over those of a won game."""
    turned = sum(COLUMN_SIZES) - COLUMNS - state.face_down()
    return (turned + seen.gains(state).joins) / _WHOLE_GAME


SPOTTER = Spotter[State](spot=spot, reaches=reaches, progress=progress)
