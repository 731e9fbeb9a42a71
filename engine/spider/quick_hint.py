"""The baseline: instant hints that take the best move in sight, blind to unseen cards.

Each move is for good, or raises `_order`, or fills a column for a draw. Only a fill could be
undone by a later hint. So where filling is all that lies ahead, no hint empties a column, and
the hints can't loop.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from engine.cards import KING, RANK
from engine.contract import Hint
from engine.spider import rules, seen
from engine.spider.notation import DRAW, Move
from engine.spider.purposes import hint_for
from engine.spider.state import State, joins


class _Line(NamedTuple):
    moves: list[Move]
    end: State
    is_for_good: bool


def advise(state: State, may_split: bool = True) -> Hint:
    """`may_split` lets it take part of one run to finish another."""
    if moves := _plan(state, may_split):
        hint = hint_for(state, [str(move) for move in moves])
        return replace(hint, may_be_undone=not seen.is_for_good(state, moves[0]))
    return hint_for(state, [DRAW] if state.can_draw() else [])


def _plan(state: State, may_split: bool) -> list[Move]:
    line = _greedy_line(state, may_split)
    if line.is_for_good or (line.moves and (line.end.can_draw() or not state.stock)):
        return line.moves
    fills = sorted(_fills(state), key=lambda move: move.size < state.columns[move.source].movable)
    for fill in fills:
        after = _greedy_line(seen.play(state, fill), may_split)
        if after.is_for_good or (not state.stock and _order(after.end) > _order(state)):
            return [fill, *after.moves]
    return fills[:1] if state.stock and not state.can_draw() else []


def _greedy_line(state: State, may_split: bool) -> _Line:
    """The best move in sight, again and again, up to the first that is for good."""
    moves: list[Move] = []
    while useful := [
        move for move in rules.card_moves(state) if _is_useful(state, move, may_split)
    ]:
        moves.append(max(useful, key=lambda move: _appeal(state, move)))
        before, state = state, seen.play(state, moves[-1])
        if seen.is_for_good(before, moves[-1]):
            return _Line(moves, state, True)
    return _Line(moves, state, False)


def _is_useful(state: State, move: Move, may_split: bool) -> bool:
    source, target = state.columns[move.source], state.columns[move.target]
    if move.size < source.movable:
        return may_split and seen.is_for_good(state, move)
    is_emptying = move.size == len(source.cards) and bool(target.cards)
    return is_emptying or _is_suited(state, move) or seen.is_for_good(state, move)


def _is_suited(state: State, move: Move) -> bool:
    target = state.columns[move.target].cards
    return bool(target) and joins(state.columns[move.source].cards[-move.size], target[-1])


def _appeal(state: State, move: Move) -> tuple[int, ...]:
    """Finish a run; spare an empty column; follow suit; clear a column; move high cards first."""
    source, target = state.columns[move.source], state.columns[move.target]
    is_suited, is_clearing = _is_suited(state, move), move.size == len(source.face_up)
    return (
        is_suited and target.movable + move.size == KING,
        bool(target.cards),
        is_suited,
        is_clearing,
        RANK[source.cards[-move.size]] if target.cards else 0,
        -source.hidden,
    )


def _fills(state: State) -> Iterator[Move]:
    """The moves to the first empty column that leave no other one empty."""
    for target in state.empty_columns()[:1]:
        for source, column in enumerate(state.columns):
            if len(column.cards) > 1:
                yield Move(
                    source, column.movable if column.movable < len(column.cards) else 1, target
                )


def _order(state: State) -> tuple[int, int]:
    gains = seen.gains(state)
    return gains.joins, gains.empty
