"""The one compiled search: best first over every move, or as a beam of a given width.

A queue holds moves not yet made, by the cost of the position that each leads to. Best first keeps
one queue, so it has seen everything when that runs out. A beam has a queue for this layer and one
for the next. A card that goes up stays in its layer, as every win has the same number of those.
"""

from math import prod
from typing import NamedTuple

import numpy as np

from engine.compiled import queue
from engine.compiled.jit import Ints, below, count, inlined, kernel, lowest, next_random, shared
from engine.compiled.table import clear, home_slot, mix, next_slot
from engine.contract import Budget
from engine.freecell.solver.cost import (
    CARD,
    FOOTING_SIZE,
    column_cost,
    position_cost,
    room_cost,
    weigh_footings,
)
from engine.freecell.solver.model import (
    ALL,
    CELLS,
    COLUMNS,
    FOOTINGS,
    HOME,
    MOVE_BITS,
    PILES,
    carried,
    children,
    is_same,
    lay_out,
    move_of,
    parents,
    parts_of,
    play,
    safe,
    send_up,
    wanted,
    without,
)

PAUSED, WON, EXHAUSTED, FULL = range(4)
BEST_FIRST = 0
"""In place of a beam's width."""

ORIGIN = PILES
"""A node is a position, and then its parent and the move from there."""
NODE_SIZE = PILES + 1
MOST_MOVES = 96
"""From one position: 52 to an empty column, 16 to other columns, 8 to a cell and 4 up, at most."""
COST_SHIFT = 2
SLICE = 10_000
INDEX = (1 << 24) - 1

STORED, LAYER, TAKEN, SEED = range(4)

Path = list[tuple[int | None, int]]
"""Each move, None for the start, with the cards that are up after it."""


class Search(NamedTuple):
    layout: bytes
    cells: int
    weights: Ints
    width: int
    noise: int
    """Up to this much is added to each cost, at random."""
    footings: Ints
    nodes: Ints
    """Every position visited. The last is scratch space."""
    table: Ints
    """Finds a position among the nodes: some bits of its hash, and its index plus 1."""
    queues: Ints
    costs: Ints
    """Of each column of the position in hand."""
    counters: Ints


def _shapes(positions: int, width: int) -> tuple[tuple[int, ...], ...]:
    moves = 32 * width + 2_000 if width else min(3 * positions + 1_000, INDEX - queue.HEADER)
    queues = (2 if width else 1, queue.HEADER + moves)
    return (FOOTINGS, FOOTING_SIZE), (positions + 1, NODE_SIZE), (2 * positions,), queues


def bytes_for(positions: int, width: int) -> int:
    return 8 * sum(map(prod, _shapes(positions, width)))


def new_search(
    layout: bytes, cells: int, weights: Ints, positions: int, width: int, noise: int = 0
) -> Search:
    shapes = (*_shapes(positions, width), (COLUMNS,), (SEED + 1,))
    arrays = [np.empty(shape, np.int64) for shape in shapes]
    return Search(layout, cells, weights, width, noise, *arrays)


@inlined
def _is_new(search: Search, index: int) -> bool:
    """Enters a node in the table, unless its position is there."""
    at, table = search.nodes[index], search.table
    key = at[CELLS]
    for pile in range(COLUMNS):
        key += mix(at[pile]) >> 7
    slot, mark = home_slot(table, key), key & ~INDEX
    while table[slot]:
        entry = table[slot]
        if entry & ~INDEX == mark and is_same(at, search.nodes[(entry & INDEX) - 1]):
            return False
        slot = next_slot(table, slot)
    table[slot] = mark | index + 1
    return True


@shared
def _cost_after(search: Search, at: Ints, move: int) -> int:
    after = search.nodes[-1]
    play(search.footings, at, move, after, search.width == BEST_FIRST)
    return position_cost(search.weights, search.footings, after, search.cells)


@inlined
def _offer(search: Search, waiting: Ints, cost: int, origin: int) -> None:
    if search.noise:
        search.counters[SEED] = seed = next_random(search.counters[SEED])
        cost += below(seed, search.noise)
    queue.push(waiting, cost >> COST_SHIFT, origin)


@inlined
def _expand(search: Search, index: int, this_layer: Ints, next_layer: Ints) -> None:
    """Offers every move, but to one empty column only, and none from an empty one to another."""
    at, weights, footings, costs = (
        search.nodes[index],
        search.weights,
        search.footings,
        search.costs,
    )
    home, held = at[HOME], at[CELLS]
    total = weights[CARD] * count(ALL ^ home)
    tops, empty = 0, 0
    for pile in range(COLUMNS):
        costs[pile] = column_cost(weights, footings, at[pile], home)
        total += costs[pile]
        tops |= at[pile] & -at[pile]
        empty |= (at[pile] == 0) << pile
    spare, empties = search.cells - count(held), count(empty)
    longest = spare + 1 << empties
    building, rising, going = children(tops), wanted(home), safe(home, search.width == BEST_FIRST)
    for source in range(CELLS + 1):
        pile = at[source]
        free = held if source == CELLS else pile & -pile
        cards = pile & (ALL if empty else building | free & (ALL if spare else rising))
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            bit, moved = 1 << card, carried(pile, source, card)
            if count(moved) > longest:
                break
            targets = (bit & free & rising != 0) << HOME
            if spare and bit & free and source != CELLS:
                targets |= 1 << CELLS
            if 2 * count(moved) <= longest and (moved != pile or source == CELLS):
                targets |= empty & -empty
            if bit & building:
                fitting = parents(bit)
                for target in range(COLUMNS):
                    targets |= (at[target] & -at[target] & fitting != 0) << target
            if not targets:
                continue
            left = without(footings, pile, moved)
            rest, still_held, emptied = total, left, empties
            if source != CELLS:
                rest += column_cost(weights, footings, left, home) - costs[source]
                still_held, emptied = held, empties + (left == 0)
            while targets:
                target = lowest(targets)
                targets &= targets - 1
                move = move_of(card, source, target)
                if target == HOME or left & -left & going:
                    cost = _cost_after(search, at, move)
                elif target == CELLS:
                    cost = rest + room_cost(weights, held | bit, search.cells, emptied)
                else:
                    cost = rest + column_cost(weights, footings, at[target] | moved, home)
                    cost += room_cost(
                        weights, still_held, search.cells, emptied - (at[target] == 0)
                    )
                    cost -= costs[target]
                waiting = this_layer if target == HOME else next_layer
                _offer(search, waiting, cost, index << MOVE_BITS | move)


@inlined
def _begin(search: Search, seed: int) -> None:
    root = search.nodes[0]
    lay_out(search.layout, search.footings, root)
    weigh_footings(search.weights, search.layout, search.footings)
    send_up(search.footings, root, search.width == BEST_FIRST)
    clear(search.table)
    for index in range(len(search.queues)):
        queue.set_up(search.queues[index])
    _is_new(search, 0)
    counters = search.counters
    counters[STORED], counters[LAYER], counters[TAKEN] = 1, 0, 0
    counters[SEED] = mix(seed) >> 33 & 0x7FFFFFFF


@kernel
def _advance(search: Search, seed: int, visits: int) -> int:
    """Begins the search if given a seed other than 0, and visits up to so many more positions."""
    if seed:
        _begin(search, seed)
    counters, nodes, last = search.counters, search.nodes, len(search.queues) - 1
    for _ in range(visits):
        index = counters[STORED]
        if nodes[index - 1, HOME] == ALL:
            return WON
        this_layer = search.queues[counters[LAYER] & last]
        next_layer = search.queues[~counters[LAYER] & last]
        if min(queue.room(this_layer), queue.room(next_layer)) >= MOST_MOVES:
            _expand(search, index - 1, this_layer, next_layer)
        elif search.width == BEST_FIRST:
            return FULL
        if index == len(nodes) - 1:
            return FULL
        while True:
            if not queue.size(this_layer):
                if not queue.size(next_layer):
                    return EXHAUSTED
                this_layer, next_layer = next_layer, this_layer
                counters[LAYER] += 1
                counters[TAKEN] = 0
            origin = queue.pop(this_layer)
            # Cards that go up get a share of their own, or the narrowest beam could send up none.
            share = search.width * (3 if parts_of(origin)[2] == HOME else 1)
            if share and counters[TAKEN] >= share:
                queue.empty(this_layer)
                continue
            parent = nodes[origin >> MOVE_BITS]
            play(search.footings, parent, origin, nodes[index], search.width == BEST_FIRST)
            if _is_new(search, index):
                break
        nodes[index, ORIGIN] = origin
        counters[STORED] += 1
        counters[TAKEN] += 1
    return PAUSED


def run(search: Search, budget: Budget, seed: int = 1) -> int:
    """Searches from the start. It answers `PAUSED` only if the budget ends first."""
    status, counted = PAUSED, 0
    while status == PAUSED and not budget.spent():
        status = _advance(search, 0 if counted else seed, SLICE)
        stored = search.counters.item(STORED)
        budget.visits += stored - counted
        counted = stored
    return status


def path_of(search: Search) -> Path:
    """The way to the last position visited."""
    path: Path = []
    index, read = search.counters.item(STORED) - 1, search.nodes.item
    while index:
        origin = read(index, ORIGIN)
        path.append((origin & (1 << MOVE_BITS) - 1, read(index, HOME)))
        index = origin >> MOVE_BITS
    return [(None, read(0, HOME)), *reversed(path)]
