"""Comparing moves by how many guesses at the unseen cards each goes on to win, and how easily."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import prod, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.compiled.jit import Ints, count, inlined, kernel
from engine.compiled.table import clear
from engine.contract import Budget, OutOfBudget
from engine.klondike.solver.guessing import (
    guessed_deals,
    offset_after_turn,
    play_in_guess,
    unseen_indexes,
)
from engine.klondike.solver.model import (
    DRAW_SIZE,
    Position,
    hidden,
)
from engine.klondike.solver.search import (
    FORWARD_ONLY,
    NATURAL,
    TURNED,
    UNTIL_ALL_SHOWN,
    WON,
    Search,
    begin,
    new_search,
    resume,
    take_visits,
)
from engine.klondike.state import State

SAMPLES = {1: 96, 3: 256}
"""By variant."""
SAMPLE_VISITS = 400
ROUND = 16
NOISE = 2
"""After each round of samples, a move this many standard deviations behind is dropped."""
A_WIN, ANY_WIN = 1024, 307
"""Points in one sample: for a win with no card taken back, and for any win."""
A_HEAD_START = {1: 8, 3: 16}
"""The points that it adds to each sample, by variant."""
KNOWN_VISITS = 20_000
"""With nothing left to guess there is one sample, and it gets this many."""
ENDGAME_HIDDEN = 3
"""With more cards hidden than this, a draw-3 sample counts as won once all of them show."""
MAX_DEPTH = 128


class Option(NamedTuple):
    move: int
    head_start: float


@dataclass(frozen=True)
class Question:
    """All that the choice rests on. It stays the same while runs shift and the talon goes round."""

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
    """How to search each sample."""

    root: Ints
    after_turn: int
    style: int
    visits: int


@lru_cache(maxsize=256)
def _answer(question: Question) -> tuple[int, ...]:
    """Cached, as each draw on the way to a card asks the same question again."""
    draw, is_known = question.deal[DRAW_SIZE], len(question.unseen) <= 1
    samples, visits = (1, KNOWN_VISITS) if is_known else (SAMPLES[draw], SAMPLE_VISITS)
    face_down = hidden(question.at).bit_count()
    stops_early = draw == 1 or face_down > ENDGAME_HIDDEN
    style = NATURAL | FORWARD_ONLY | (UNTIL_ALL_SHOWN if stops_early else 0)
    guesses = _Guesses(np.array(question.at, np.int64), question.after_turn, style, visits)
    deals = guessed_deals(question.deal, question.at, question.unseen, samples)
    search = new_search(deals[0], MAX_DEPTH, 2 * visits, np.zeros(question.dug_values, np.uint8))
    moves = np.array([move for move, _ in question.options], np.int64)
    head_starts = np.array([round(start * A_HEAD_START[draw]) for _, start in question.options])
    points = np.zeros((len(moves), samples), np.int64) + head_starts[:, None]
    for first in range(0, samples, ROUND):
        if question.budget.spent():
            raise OutOfBudget
        last = min(samples, first + ROUND)
        _try_moves(search, guesses, deals, moves, first, last, points)
        question.budget.visits += take_visits(search)
        close = _close_to_the_leader(points[:, :last])
        moves, points = moves[close], points[close]
        if len(moves) == 1:
            break
    totals = points.sum(axis=1)
    return tuple(moves[totals == totals.max()].tolist())


def _close_to_the_leader(points: Ints) -> NDArray[np.bool_]:
    """In whole numbers, so that every machine drops the same moves."""
    behind = points[points.sum(axis=1).argmax()] - points
    gaps = behind.sum(axis=1)
    # A few samples that happen to agree prove little, so the variance has a floor.
    variances = (behind**2).sum(axis=1) - gaps**2 // points.shape[1] + (A_WIN // 2) ** 2
    return np.asarray(gaps**2 <= NOISE**2 * variances, np.bool_)


@inlined
def _points_for_a_win(taken_back: int) -> int:
    """A player can't take back a card once it has turned over, so such wins are often missed."""
    return ANY_WIN + int((A_WIN - ANY_WIN) / sqrt(1 + taken_back))


@kernel
def _try_moves(
    lent: Search, guesses: _Guesses, deals: Ints, moves: Ints, first: int, last: int, points: Ints
) -> None:
    """Add what each move wins on each of these samples."""
    for sample in range(first, last):
        deal = deals[sample]
        search = Search(deal, lent.frames, lent.table, lent.counters, lent.verdicts, lent.trail)
        for dug in range(len(lent.verdicts)):
            lent.verdicts[dug] = 0
        for index in range(len(moves)):
            at = play_in_guess(deal, guesses.root, moves[index], guesses.after_turn)
            clear(search.table)
            begin(search, at, guesses.style)
            if resume(search, guesses.visits) == WON:
                taken_back = search.counters[TURNED] - count(hidden(at))
                points[index, sample] += _points_for_a_win(taken_back)
