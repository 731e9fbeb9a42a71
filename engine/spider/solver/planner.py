"""Chooses a plan on the seen cards: a search finds where plans could end, and a network judges."""

from typing import NamedTuple

import numpy as np

from engine.cards import KING
from engine.compiled.jit import Ints, inlined, kernel, shared
from engine.spider.solver.features import MOST_FACTS, describe
from engine.spider.solver.model import Record, wide
from engine.spider.solver.network import Floats, stage_of, worth_of
from engine.spider.solver.search import EXHAUSTED, WON, explore, score_of, start_from
from engine.spider.solver.tree import NODES, STAY, Tree, can_draw
from engine.spider.solver.weights import WEIGHTS
from engine.spider.state import COLUMNS

NO_END, PROGRESS, DRAW, TURN = range(4)
"""How a plan may end, the worst first: it takes the best kind that it can."""
BEFORE_A_DRAW = 3
AFTER_THE_LAST_DRAW = 16
"""How many times its visits a search gets on top, if it has found no card to turn."""
MOVE_COST = 0.015
"""What each move takes off a plan's worth."""
GAIN_WORTH = 0.25
"""What a finished run adds, and a join before a draw: the coach names them if they are let go."""
TURN_WORTH = 0.2
"""What each turn adds, in a plan that is sure of more after its first."""
SURE, SURE_SHARE = 4.6, 0.02
"""Past these log-odds, 99%, the network has learned little, so the quick worth leads."""


class Judge(NamedTuple):
    playing: Ints
    filling: Ints
    network: Floats
    facts: Ints
    sums: Floats
    quick_share: float
    """What a point of quick worth adds. It keeps play tidy where the network sees no difference."""


def new_judge(network: Floats, quick_share: float = 0.001) -> Judge:
    facts, sums = np.empty(MOST_FACTS, np.int64), np.empty(network.shape[1], np.float32)
    return Judge(WEIGHTS.table(), WEIGHTS.filling().table(), network, facts, sums, quick_share)


def room_for(visits: int) -> int:
    return (AFTER_THE_LAST_DRAW + 1) * visits


@shared
def choose(tree: Tree, judge: Judge, visits: int) -> int:
    """The node at which the best plan from a newly planted tree ends, or -1."""
    root, stay, draws = wide(0), wide(STAY), tree.nodes[0]["draws"]
    start_from(tree, judge.playing, root, stay)
    status = explore(tree, judge.playing, visits)
    if status != WON and _best_kind(tree) != TURN:
        more = BEFORE_A_DRAW if draws else AFTER_THE_LAST_DRAW
        status = explore(tree, judge.playing, more * visits)
        if draws and status != EXHAUSTED and _best_kind(tree) != TURN:
            start_from(tree, judge.filling, root, stay)
            explore(tree, judge.filling, 2 * visits)
    return int(tree.counters[NODES] - 1) if status == WON else _best_end(tree, judge)


@inlined
def _kind_of(tree: Tree, node: Record) -> int:
    if node["turns"]:
        return TURN
    if can_draw(node):
        return DRAW
    return PROGRESS if node["shape"] != tree.nodes[0]["shape"] else NO_END


@inlined
def _judged(tree: Tree, judge: Judge, node: Record) -> float:
    """The network judges a plan where it first turns a card, as it was taught."""
    first = node
    while first["depth"] and tree.nodes[first["parent"]]["turns"]:
        first = tree.nodes[first["parent"]]
    describe(tree.cells, first, judge.facts)
    worth = worth_of(judge.network, judge.facts, stage_of(first), judge.sums)
    quick = score_of(judge.playing, node)
    if worth > SURE:
        worth = 2 * SURE + SURE_SHARE * (quick - score_of(judge.playing, tree.nodes[0]))
    worth += TURN_WORTH * node["turns"] if node["turns"] > first["turns"] else 0
    worth += judge.quick_share * quick - MOVE_COST * node["depth"] + GAIN_WORTH * node["finished"]
    return float(worth + (GAIN_WORTH * _joins(tree, node) if _kind_of(tree, node) == DRAW else 0))


@inlined
def _joins(tree: Tree, node: Record) -> int:
    joins = (KING - 1) * int(node["finished"])
    for column in range(COLUMNS):
        cell = tree.cells[node["tops"][column]]
        while cell["size"]:
            joins += cell["size"] - 1
            cell = tree.cells[cell["under"]]
    return joins


@kernel
def _best_kind(tree: Tree) -> int:
    best = NO_END
    for index in range(tree.counters[NODES]):
        best = max(best, _kind_of(tree, tree.nodes[index]))
    return best


@kernel
def _best_end(tree: Tree, judge: Judge) -> int:
    kind, best, most = _best_kind(tree), -1, -np.inf
    for index in range(tree.counters[NODES] if kind != NO_END else 0):
        node = tree.nodes[index]
        if _kind_of(tree, node) == kind:
            worth = _judged(tree, judge, node)
            if worth > most:
                best, most = index, worth
    return best
