"""Solving a move in many of the ways that the unseen cards could lie."""

from collections.abc import Sequence
from itertools import combinations, permutations
from math import factorial, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.compiled.jit import Bytes, Ints, inlined, kernel
from engine.compiled.table import clear
from engine.contract import Budget, OutOfBudget
from engine.klondike.solver.guessing import TURN, play_in_guess, relabel, unseen_indexes
from engine.klondike.solver.model import DEAL_SIZE, WASTE_BITS, Position, encode, is_all_in_reach
from engine.klondike.solver.search import (
    DEPTH,
    EXHAUSTED,
    FORWARD_ONLY,
    MOVE,
    SHUFFLED,
    UNTIL_ALL_SHOWN,
    WON,
    Search,
    begin,
    new_search,
    resume,
    take_visits,
)
from engine.klondike.state import State

Flags = NDArray[np.bool_]
Effort = tuple[tuple[int, int], ...]
"""The searches to try in turn on a layout, each as its visits and its style."""

UNDECIDED, WINS, LOSES = range(3)
MAX_DEPTH = 2048
PLAN_LENGTH = 64
FIRST_STOCK_SPOT = 64
VISITS_BETWEEN_POLLS = 400_000


class Play(NamedTuple):
    """A real move, as the search sees it."""

    at: Position
    move: int = TURN
    """`TURN` if `at` is already the position to solve."""


class Results(NamedTuple):
    verdicts: Bytes
    plans: NDArray[np.int8]
    """How each win begins, ended by -1."""

    @property
    def wins(self) -> Flags:
        return np.equal(self.verdicts, WINS)

    @property
    def loses(self) -> Flags:
        return np.equal(self.verdicts, LOSES)


class Layouts:
    """The position with its unseen cards in each of the given orders."""

    def __init__(self, state: State, orders: Ints, budget: Budget) -> None:
        self.deal, self.at = encode(state)
        self.deals = np.zeros((len(orders), DEAL_SIZE), np.int64)
        _lay_out(self.deal, np.array(unseen_indexes(state), np.int64), orders, self.deals)
        self._dug_values = prod(column.hidden + 2 for column in state.columns if column.cards)
        self._budget = budget
        self._results: dict[Play, Results] = {}
        self._tried: dict[tuple[Play, Effort], Flags] = {}

    def __len__(self) -> int:
        return len(self.deals)

    def solve(self, play: Play, effort: Effort, among: Flags | None = None) -> Results:
        """All that is known of the play, once these layouts have had this effort."""
        size = len(self)
        results = self._results.setdefault(
            play, Results(np.zeros(size, np.uint8), np.full((size, PLAN_LENGTH), -1, np.int8))
        )
        tried = self._tried.setdefault((play, effort), np.zeros(size, np.bool_))
        wanted = ~tried if among is None else among & ~tried
        tried |= wanted
        # With the whole talon in reach, a game with no card face down can't be lost.
        ending = UNTIL_ALL_SHOWN if is_all_in_reach(self.deal, self.at) else 0
        root, search = np.array(play.at, np.int64), None
        for visits, style in effort:
            left = np.flatnonzero(wanted & (results.verdicts == UNDECIDED))
            if not len(left):
                break
            search = search or new_search(
                self.deal, MAX_DEPTH, 0, np.zeros(self._dug_values, np.uint8)
            )
            search = search._replace(table=np.empty(2 * visits, np.int64))
            batch = max(1, VISITS_BETWEEN_POLLS // visits)
            for first in range(0, len(left), batch):
                if self._budget.spent():
                    raise OutOfBudget
                some = left[first : first + batch]
                _solve(search, self.deals, some, root, play.move, visits, style | ending, results)
                self._budget.visits += take_visits(search)
        return results


def is_enumerated(state: State, samples: int) -> bool:
    return factorial(state.unseen()) <= samples


def sampled(state: State, samples: int, seed: int) -> Ints:
    """Random orders of the unseen cards, or every order if they are that few.

    Each spot has its own fixed liking for each card. So the next position of a game gets nearly
    the same layouts, and its chance differs by what the move did rather than by noise.
    """
    unseen = unseen_indexes(state)
    if is_enumerated(state, samples):
        return np.array(list(permutations(unseen)), np.int64)
    spots = [8 * x + y for x, column in enumerate(state.columns) for y in range(column.hidden)]
    spots += range(FIRST_STOCK_SPOT + state.unturned, FIRST_STOCK_SPOT, -1)
    orders = np.tile(np.array(unseen, np.int64), (samples, 1))
    _choose_cards(np.array(spots, np.int64), orders, seed)
    return orders


def swapped(cards: Sequence[int]) -> tuple[Ints, Ints]:
    """Every pair of spots, and the order of the cards with that pair swapped."""
    pairs = np.array(list(combinations(range(len(cards)), 2)), np.int64)
    orders = np.tile(np.array(cards, np.int64), (len(pairs), 1))
    rows = np.arange(len(pairs))[:, None]
    orders[rows, pairs] = orders[rows, pairs[:, ::-1]]
    return pairs, orders


@inlined
def _liking(seed: int, sample: int, spot: int, card: int) -> int:
    # In 32 bits, as the compiler may assume that a product never overflows, and skew the hash.
    mixed = seed << 28 | sample << 13 | spot << 6 | card
    for _ in range(3):
        mixed = (mixed ^ mixed >> 16) * 0x45D9F3B & 0xFFFFFFFF
    return mixed ^ mixed >> 16


@kernel
def _choose_cards(spots: Ints, orders: Ints, seed: int) -> None:
    for sample in range(len(orders)):
        cards = orders[sample]
        for index in range(len(cards)):
            most = _liking(seed, sample, spots[index], cards[index])
            for other in range(index + 1, len(cards)):
                liking = _liking(seed, sample, spots[index], cards[other])
                if liking > most:
                    most = liking
                    cards[index], cards[other] = cards[other], cards[index]


@kernel
def _lay_out(deal: Ints, unseen: Ints, orders: Ints, deals: Ints) -> None:
    for sample in range(len(deals)):
        relabel(deal, unseen, orders[sample], deals[sample])


@kernel
def _solve(
    lent: Search,
    deals: Ints,
    samples: Ints,
    root: Ints,
    move: int,
    visits: int,
    style: int,
    results: Results,
) -> None:
    for index in range(len(samples)):
        sample = samples[index]
        deal = deals[sample]
        search = Search(deal, lent.frames, lent.table, lent.counters, lent.verdicts, lent.trail)
        clear(search.table)
        for dug in range(len(lent.verdicts)):
            lent.verdicts[dug] = 0
        begin(search, play_in_guess(deal, root, move, root[4] & WASTE_BITS), style)
        status = resume(search, visits)
        if status == WON:
            results.verdicts[sample] = WINS
            for depth in range(min(search.counters[DEPTH], PLAN_LENGTH)):
                results.plans[sample, depth] = search.frames[depth, MOVE]
        elif status == EXHAUSTED and not style & FORWARD_ONLY:
            results.verdicts[sample] = LOSES


def effort(whole: int, probes: int, probe_visits: int) -> Effort:
    """Short shuffled searches, which find most wins, and then one that can prove a loss."""
    styles = [SHUFFLED | (0 if n % 2 else FORWARD_ONLY) for n in range(probes)]
    return (*((probe_visits, style) for style in styles), (whole, 0))
