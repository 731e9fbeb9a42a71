"""Comparing moves by how many guesses at the unseen cards each of them goes on to win."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf, prod
from typing import NamedTuple
from zlib import crc32

import numpy as np

from engine.cards import Card
from engine.contract import Budget
from engine.klondike.solver.jit import Bytes, Ints, below, kernel, next_random
from engine.klondike.solver.masks import INDEX
from engine.klondike.solver.model import (
    BENEATH,
    DEAL_SIZE,
    DIG,
    DRAW_SIZE,
    FIRST_PACK,
    SLOT,
    WASTE_BITS,
    Position,
    hidden,
    load,
    offset,
    play,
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
from engine.klondike.state import Column, State

SAMPLES = 128
SAMPLE_VISITS = 500
KNOWN_VISITS = 20_000
"""With nothing left to guess there is one sample, and it gets this many."""
ENDGAME_HIDDEN = 3
"""With more cards hidden than this, a draw-3 sample counts as won once all of them show."""
MAX_DEPTH = 128
TURN = -1
"""Drawing unseen cards, as a move."""


class OutOfBudget(Exception):
    pass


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
    """The waste's offset once more cards are turned."""
    dug_values: int
    options: tuple[Option, ...]
    budget: Budget = field(compare=False)


def _unseen_cards(state: State) -> list[Card]:
    buried = [card for column in state.columns for card in column.cards[: column.hidden]]
    return [*buried, *state.stock[len(state.stock) - state.unturned :]]


def blinded(state: State) -> State:
    """The state with its unseen cards sorted, and no score: only what was seen is left."""
    cards = iter(sorted(_unseen_cards(state)))
    columns = tuple(
        Column((*(next(cards) for _ in range(column.hidden)), *column.face_up), column.hidden)
        for column in state.columns
    )
    stock = (*state.stock[: len(state.stock) - state.unturned], *cards)
    return state._replace(columns=columns, stock=stock, score=0)


def best_moves(
    state: State, deal: Ints, at: Position, options: Sequence[Option], budget: Budget
) -> tuple[int, ...]:
    """The moves that tie for the best, in a blinded state. Raises `OutOfBudget`."""
    if len(options) == 1:
        return (options[0].move,)
    size = len(state.waste + state.stock)
    waste_after_turn = min(len(state.waste) + state.draw, size) if state.unturned else 0
    return _answer(
        Question(
            tuple(deal.tolist()),
            at,
            tuple(INDEX[card] for card in _unseen_cards(state)),
            offset(waste_after_turn, size, state.draw),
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
    deal, unseen = np.array(question.deal, np.int64), np.array(question.unseen, np.int64)
    samples, visits = (SAMPLES, SAMPLE_VISITS) if len(unseen) > 1 else (1, KNOWN_VISITS)
    deals = np.zeros((samples, DEAL_SIZE), np.int64)
    # The seed leaves out the key, lest each draw bring new samples and so a change of mind.
    seed = crc32(repr((question.deal, question.at._replace(key=0))).encode()) >> 1
    _guess(deal, unseen, unseen.copy(), deals, seed)
    stops_early = deal[DRAW_SIZE] == 1 or hidden(question.at).bit_count() > ENDGAME_HIDDEN
    return _Guesses(
        np.array(question.at, np.int64),
        deals,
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
def _guess(deal: Ints, unseen: Ints, guessed: Ints, deals: Ints, seed: int) -> None:
    """Fill `deals` with copies of `deal` in which the unseen cards have changed places."""
    for sample in range(len(deals)):
        for index in range(1, len(guessed)):
            seed = next_random(seed)
            other = below(seed, index + 1)
            guessed[index], guessed[other] = guessed[other], guessed[index]
        copy = deals[sample]
        for index in range(DEAL_SIZE):
            copy[index] = deal[index]
        for index in range(len(unseen)):
            copy[FIRST_PACK] &= ~(1 << unseen[index])
        for index in range(len(unseen)):
            old, new = unseen[index], guessed[index]
            for part in (BENEATH, DIG, SLOT):
                copy[part + new] = deal[part + old]
            copy[FIRST_PACK] |= (deal[FIRST_PACK] >> old & 1) << new
        for card in range(52):
            beneath = copy[BENEATH + card]
            for index in range(len(unseen) if beneath else 0):
                if beneath == 1 << unseen[index]:
                    copy[BENEATH + card] = 1 << guessed[index]


@kernel
def _try_move(
    lent: Search, guesses: _Guesses, move: int, order: Ints, may_lose: float, won: Bytes
) -> None:
    """Mark the samples that the move wins, giving up once it loses more than `may_lose`."""
    shown, bases, home, _, key = load(guesses.root)
    for index in range(len(order)):
        if may_lose < 0:
            return
        sample = order[index]
        deal, verdicts = guesses.deals[sample], guesses.verdicts[sample]
        if move == TURN:
            turned = key & ~WASTE_BITS | guesses.after_turn
            at = Position(shown, bases, home, deal[FIRST_PACK], turned)
        else:
            at = play(deal, Position(shown, bases, home, deal[FIRST_PACK], key), move)
        search = Search(deal, lent.frames, lent.table, lent.counters, verdicts, lent.trail)
        clear(search.table)
        begin(search, at, guesses.style)
        if resume(search, guesses.visits) == WON:
            won[sample] = 1
        else:
            may_lose -= 1
