"""Play on the seen cards alone, and what such play gains.

A face-down card that a move uncovers stays face down here, so it neither moves nor takes a card.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from engine.cards import KING, Card
from engine.contract import Illegal
from engine.spider import rules
from engine.spider.notation import DRAW, Move
from engine.spider.state import Column, State, fits, joins


class Gains(NamedTuple):
    """What a position has, of the things that play is for."""

    runs: int
    turns: int
    """Face-down cards that lie uncovered."""
    empty: int
    joins: int
    """Cards on the next rank of their own suit, those of finished runs too."""


def joined(state: State) -> list[Card]:
    """The cards on the table that lie on the next rank of their own suit."""
    pairs = (pair for column in state.columns for pair in pairwise(column.face_up))
    return [card for under, card in pairs if joins(card, under)]


def gains(state: State) -> Gains:
    return Gains(
        len(state.finished),
        len(turning(state)),
        len(state.empty_columns()),
        len(joined(state)) + (KING - 1) * len(state.finished),
    )


def turning(state: State) -> list[int]:
    """The columns whose last card is waiting to be turned."""
    return [at for at, (cards, hidden) in enumerate(state.columns) if 0 < hidden == len(cards)]


def apply(state: State, move: str) -> State:
    """Like `rules.apply`, but it shows no card. So a draw changes nothing."""
    after = rules.apply(state, move)
    return state if move == DRAW else _unturned(state, after)


def is_playable(state: State, moves: Sequence[str]) -> bool:
    """Whether the line needs no card that is unseen at its start."""
    try:
        reduce(apply, moves, state)
    except Illegal:
        return False
    return DRAW not in moves


def play(state: State, move: Move) -> State:
    """Like `rules.play`, but it shows no card."""
    return _unturned(state, rules.play(state, move))


def _unturned(before: State, after: State) -> State:
    pairs = zip(before.columns, after.columns, strict=True)
    return after._replace(columns=tuple(Column(new.cards, old.hidden) for old, new in pairs))


def is_for_good(state: State, move: Move) -> bool:
    """Whether no later move can bring this position back.

    That is so if the move finishes a run, or lifts a card from one that it couldn't be put on.
    """
    source, target = state.columns[move.source], state.columns[move.target]
    run, left = source.cards[-move.size :], source.face_up[: -move.size]
    if not fits(run[0], left[-1]) if left else source.hidden:
        return True
    return move.size + target.movable == KING and target.plus(run).ends_in_whole_run
