"""Comparing moves by how many guesses at the unseen cards each of them goes on to win."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf, prod
from typing import NamedTuple

import numpy as np

from engine.contract import Budget, OutOfBudget
from engine.klondike.solver.guessing import (
    guessed_deals,
    offset_after_turn,
    play_in_guess,
    unseen_indexes,
)
from engine.klondike.solver.jit import Bytes, Ints, kernel
from engine.klondike.solver.model import (
    DRAW_SIZE,
    Position,
    hidden,
)
from engine.klondike.solver.search import (
    FORWARD_ONLY,
    UNTIL_ALL_SHOWN,
    WON,
    Search,
    begin,
    new_search,
    resume,
    take_visits,
)
from engine.klondike.solver.table import clear
from engine.klondike.state import State

SAMPLES = 128
SAMPLE_VISITS = 500
KNOWN_VISITS = 20_000
"""With nothing left to guess there is one sample, and it gets this many."""
ENDGAME_HIDDEN = 3
"""With more cards hidden than this, a draw-3 sample counts as won once all of them show."""
MAX_DEPTH = 128


class Option(NamedTuple):
    move: int
    head_start: float
    """In samples won."""


@dataclass(frozen=True)
class Question:
    """All that the choice rests on. It stays the same while runs shift and the pack goes round."""

    deal: tuple[int, ...]
    at: Position
    unseen: tuple[int, ...]
    after_turn: int
    dug_values: int
    options: tuple[Option, ...]
    budget: Budget = field(compare=False)


def best_moves(
    state: State, deal: Ints, at: Position, options: Sequence[Option], budget: Budget
) -> tuple[int, ...]:
    """The moves that tie for the best, in a blinded state. Raises `OutOfBudget`."""
    if len(options) == 1:
        return (options[0].move,)
    return _answer(
        Question(
            tuple(deal.tolist()),
            at,
            unseen_indexes(state),
            offset_after_turn(state, at),
            prod(column.hidden + 2 for column in state.columns if column.cards),
            tuple(sorted(options, key=lambda option: (-option.head_start, option.move))),
            budget,
        )
    )


class _Guesses(NamedTuple):
    """One deal for each sample, and how far to search it."""

    root: Ints
    deals: Ints
    verdicts: Bytes
    after_turn: int
    style: int
    visits: int


def _guesses(question: Question) -> _Guesses:
    samples, visits = (SAMPLES, SAMPLE_VISITS) if len(question.unseen) > 1 else (1, KNOWN_VISITS)
    stops_early = question.deal[DRAW_SIZE] == 1 or hidden(question.at).bit_count() > ENDGAME_HIDDEN
    return _Guesses(
        np.array(question.at, np.int64),
        guessed_deals(question.deal, question.at, question.unseen, samples),
        np.zeros((samples, question.dug_values), np.uint8),
        question.after_turn,
        FORWARD_ONLY | (UNTIL_ALL_SHOWN if stops_early else 0),
        visits,
    )


@lru_cache(maxsize=256)
def _answer(question: Question) -> tuple[int, ...]:
    """Cached, as each draw on the way to a card asks the same question again."""
    guesses = _guesses(question)
    samples = len(guesses.deals)
    worth = SAMPLES / samples
    search = new_search(guesses.deals[0], MAX_DEPTH, 2 * guesses.visits, guesses.verdicts[0])
    order = np.arange(samples, dtype=np.int64)
    best, leaders = -inf, []
    for move, head_start in question.options:
        if question.budget.spent():
            raise OutOfBudget
        won = np.zeros(samples, np.uint8)
        _try_move(search, guesses, move, order, samples - (best - head_start) / worth, won)
        question.budget.visits += take_visits(search)
        score = np.count_nonzero(won) * worth + head_start
        if score > best:
            # A rival must gain on the samples that the leader loses, so those come first.
            best, leaders, order = score, [move], np.argsort(won, kind="stable")
        elif score == best:
            leaders.append(move)
    return tuple(leaders)


@kernel
def _try_move(
    lent: Search, guesses: _Guesses, move: int, order: Ints, may_lose: float, won: Bytes
) -> None:
    """Mark the samples that the move wins, giving up once it loses more than `may_lose`."""
    for index in range(len(order)):
        if may_lose < 0:
            return
        sample = order[index]
        deal, verdicts = guesses.deals[sample], guesses.verdicts[sample]
        at = play_in_guess(deal, guesses.root, move, guesses.after_turn)
        search = Search(deal, lent.frames, lent.table, lent.counters, verdicts, lent.trail)
        clear(search.table)
        begin(search, at, guesses.style)
        if resume(search, guesses.visits) == WON:
            won[sample] = 1
        else:
            may_lose -= 1
