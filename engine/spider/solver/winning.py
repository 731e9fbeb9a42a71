"""Looks for a win with every card known: one search for each stage of the stock.

Each stage starts from the best draws of the one before. If the last finds no win, it all begins
again, wider and with other weights.
"""

from collections.abc import Iterator
from random import Random

from engine.compiled.jit import Ints
from engine.contract import Budget, OutOfBudget, Verdict
from engine.spider.solver.search import EXHAUSTED, PAUSED, WON, explore, start_from
from engine.spider.solver.tree import (
    DRAWING,
    KNOWING,
    LOST_MOVES,
    NODES,
    STAY,
    Tree,
    layout_of,
    line_to,
    new_tree,
    plant,
    size_of,
)
from engine.spider.solver.weights import WEIGHTS, Weights
from engine.spider.state import State

FIRST_NODES = 6_000
MOST_NODES = 110_000
"""About 31 MB."""
MOST_ATTEMPTS = 400
SLICE = 10_000
FILLING_SHARE = 0.3


def find_win(state: State, budget: Budget) -> tuple[Verdict, list[str]]:
    if state.won():
        return Verdict.SOLVABLE, []
    layout, room = layout_of(state), 0
    try:
        for nodes, weights in _attempts():
            if nodes > room and (not room or budget.claim_memory(size_of(nodes))):
                tree, room = new_tree(nodes), nodes
            plant(tree, weights.table(), layout, state.draws_left, KNOWING)
            verdict = _attempt(tree, weights, state.draws_left, budget)
            if verdict is Verdict.SOLVABLE:
                return verdict, line_to(tree, tree.counters[NODES] - 1)
            if verdict is Verdict.IMPOSSIBLE:
                return verdict, []
    except OutOfBudget:
        pass
    return Verdict.UNKNOWN, []


def _attempts() -> Iterator[tuple[int, Weights]]:
    randomness, nodes, weights = Random(0), FIRST_NODES, WEIGHTS
    for _ in range(MOST_ATTEMPTS):
        yield nodes, weights
        nodes = min(2 * nodes, MOST_NODES)
        weights = Weights(*(round(weight * randomness.uniform(0.6, 1.4)) for weight in WEIGHTS))


def _attempt(tree: Tree, weights: Weights, draws: int, budget: Budget) -> Verdict:
    playing, filling = weights.table(), weights.filling().table()
    first, is_exhaustive = 0, True
    start_from(tree, playing, first, STAY)
    for left in range(draws, -1, -1):
        share = int(len(tree.nodes) - tree.counters[NODES]) // (left + 1)
        spared = int(FILLING_SHARE * share) if left else 0
        status = _run(tree, playing, share - spared, budget)
        if status == WON:
            return Verdict.SOLVABLE
        is_exhaustive &= status == EXHAUSTED and not tree.counters[LOST_MOVES]
        if not left or first == tree.counters[NODES]:
            break
        if status != EXHAUSTED:
            start_from(tree, filling, first, STAY)
            _run(tree, filling, spared, budget)
        start_from(tree, playing, first, DRAWING)
        first = int(tree.counters[NODES])
    return Verdict.IMPOSSIBLE if is_exhaustive else Verdict.UNKNOWN


def _run(tree: Tree, weights: Ints, visits: int, budget: Budget) -> int:
    status = PAUSED
    while visits > 0 and status == PAUSED:
        # The first attempt wins most deals in milliseconds, so a busy machine mustn't cut it short.
        if budget.visits >= FIRST_NODES and budget.spent():
            raise OutOfBudget
        before = tree.counters[NODES]
        status = explore(tree, weights, min(visits, SLICE))
        budget.visits += int(tree.counters[NODES] - before)
        visits -= SLICE
    return status
