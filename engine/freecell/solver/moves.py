"""The moves from the position in hand, queued by the cost of where each leads."""

from engine.compiled import queue
from engine.compiled.jit import Ints, below, count, inlined, lowest, next_random, shared
from engine.compiled.table import home_slot
from engine.freecell.solver.cost import CARD, RUT, column_cost, position_cost, room_cost
from engine.freecell.solver.model import (
    ALL,
    BURIED,
    CELLS,
    COLUMNS,
    HOME,
    MOVE_BITS,
    PILES,
    UNCOVERED,
    children,
    footing_of,
    lift,
    move_of,
    play,
    safe,
    wanted,
    without,
)
from engine.freecell.solver.tables import AT, CONTENTS, COSTS, COUNTERS, OTHER, SEED, WITHIN, Search

MOST_MOVES = 512
"""From one position: 52 to each column once it is empty, and fewer than 96 others."""
COST_SHIFT = 2
DEEPEST_RUT = 32


@shared
def _cost_after(search: Search, move: int) -> int:
    after = search.rows[OTHER]
    for pile in range(PILES):
        after[pile] = search.rows[AT, pile]
    play(search.footings, after, move, not search.width)
    return position_cost(search.weights, search.footings, after, search.cells)


@inlined
def _rut_cost(search: Search) -> int:
    """Counts this visit among those with the same footings and foundations, and prices another."""
    at, stage = search.rows[AT], 0
    for pile in range(COLUMNS):
        stage |= 1 << footing_of(at[pile])
    slot = home_slot(search.ruts, stage * 31 + at[HOME])
    search.ruts[slot] = min(search.ruts[slot] + 1, DEEPEST_RUT)
    return int(search.weights[RUT] * search.ruts[slot] >> 1)


@inlined
def _survey(search: Search, reach: int) -> tuple[int, int, int]:
    """Fills the rows about the columns. Gives their cost, last cards and empty ones, in masks."""
    rows, footings = search.rows, search.footings
    cost, tops, empty = 0, 0, 0
    for depth in range(reach + 1):
        rows[WITHIN, depth] = rows[AT, CELLS]
    for pile in range(COLUMNS):
        column, depth = rows[AT, pile], 0
        rows[COSTS, pile] = column_cost(search.weights, footings, column, rows[AT, HOME])
        rows[CONTENTS, pile] = column & ALL | footings[footing_of(column), BURIED]
        cost += rows[COSTS, pile]
        tops |= column & -column
        empty |= (column == 0) << pile
        while column and depth <= reach:
            rows[WITHIN, depth] |= column & ALL
            depth += count(column & ALL)
            column = footings[footing_of(column), UNCOVERED]
    for depth in range(reach):
        rows[WITHIN, depth + 1] |= rows[WITHIN, depth]
    return cost, tops, empty


@inlined
def _source(search: Search, cards: int) -> int:
    """The column that holds one of these cards, or else the cells."""
    source = CELLS
    for pile in range(COLUMNS):
        source = pile if search.rows[CONTENTS, pile] & cards else source
    return source


@inlined
def _offer(search: Search, waiting: Ints, cost: int, origin: int) -> None:
    if search.noise:
        seed = next_random(search.rows[COUNTERS, SEED])
        search.rows[COUNTERS, SEED] = seed
        cost += below(seed, search.noise)
    queue.push(waiting, cost >> COST_SHIFT, origin)


@inlined
def offer_moves(search: Search, index: int, this_layer: Ints, next_layer: Ints) -> None:
    """Queues every move, but to one empty column only, and never a whole column to that."""
    rows, weights, footings = search.rows, search.weights, search.footings
    at = rows[AT]
    home, held = at[HOME], at[CELLS]
    spare = search.cells - count(held)
    reach = spare if search.digs else 0
    total, tops, empty = _survey(search, reach)
    total += weights[CARD] * count(ALL ^ home)
    rut, going = _rut_cost(search), safe(home, not search.width)
    for target in range(PILES):
        base, parked = at[target], 0
        for cleared in range(reach + 1):
            if target == HOME:
                cards = wanted(home) & rows[WITHIN, reach]
            elif target == CELLS:
                cards = tops if spare and not search.digs else 0
            elif base or not empty or target == lowest(empty):
                cards = rows[WITHIN, reach - cleared] & ~rows[CONTENTS, target] | parked
                cards &= children(base & -base) if base else ALL
            else:
                break
            while cards:
                card = lowest(cards)
                cards &= cards - 1
                source = _source(search, 1 << card & ~parked)
                pile = held | parked if source == CELLS else at[source]
                run, over, left = lift(footings, pile, source, card)
                empties = count(empty & ~(1 << target))
                if target == HOME:
                    is_allowed = count(run | over) <= reach + 1
                else:
                    is_allowed = count(run) <= spare + 1 - cleared - count(over) << empties
                if not is_allowed or (not base | left and max(source, target) < CELLS):
                    continue
                move = move_of(card, source, target, cleared)
                in_cells = left if source == CELLS else held | parked | over
                # Most moves set off no others, so that only two piles need weighing again.
                if target == HOME or left & -left & going:
                    cost = _cost_after(search, move)
                else:
                    cost = total
                    if source != CELLS:
                        cost += column_cost(weights, footings, left, home) - rows[COSTS, source]
                        empties += left == 0
                    if target == CELLS:
                        in_cells |= run
                    else:
                        cost += column_cost(weights, footings, base | run, home)
                        cost -= rows[COSTS, target]
                    cost += room_cost(weights, in_cells, search.cells, empties)
                if target != HOME and not parked and footing_of(left) == footing_of(pile):
                    cost += rut
                waiting = this_layer if target == HOME else next_layer
                _offer(search, waiting, cost, index << MOVE_BITS | move)
            if target >= CELLS or not base:
                break
            parked |= base & -base
            base = without(footings, base, base & -base)
