"""A beam search for a win that takes few passes of the stock, which depth-first search ignores."""

from typing import NamedTuple

import numpy as np

from engine.compiled.jit import Bytes, Ints, count, inlined, kernel, lowest
from engine.compiled.table import clear
from engine.klondike.solver.deadlock import TRAIL_SIZE, is_deadlocked
from engine.klondike.solver.model import (
    DRAW_SIZE,
    DUG_VALUES,
    RISE,
    Position,
    hidden,
    is_finished,
    legal,
    load,
    needs_recycle,
    play,
    store,
    waste_after,
)
from engine.klondike.solver.pruning import forced_rises
from engine.klondike.solver.table import add

WIDTH = 400
PASS_WEIGHT, HIDDEN_WEIGHT, TALON_WEIGHT = 32, 6, 8
MAX_MOVES = 104
"""A card goes to a column at most once, and rises once."""
MAX_BRANCHES = 32
MAX_PENALTY = 1024

# A node is a position, followed by:
WASTE, RECYCLES, PARENT, MOVE, NEXT = range(5, 10)
NODE_SIZE = 10
NONE = -1


class _Beam(NamedTuple):
    deal: Ints
    offers: Ints
    """The nodes that compete for the next layer."""
    by_penalty: Ints
    """The first offer of each penalty. The others follow it through `NEXT`."""
    layer: Ints
    history: Ints
    """For each layer and node, its parent and its move."""
    table: Ints
    verdicts: Bytes
    trail: Ints


def thrifty_plan(deal: Ints, start: Position, waste: int) -> Ints | None:
    """A win with few passes, or None: the beam may well miss every win."""
    beam = _Beam(
        deal,
        np.empty((WIDTH * MAX_BRANCHES, NODE_SIZE), np.int64),
        np.full(MAX_PENALTY, NONE, np.int64),
        np.empty((WIDTH, NODE_SIZE), np.int64),
        np.empty((MAX_MOVES, WIDTH, 2), np.int64),
        np.zeros(4 * WIDTH, np.int64),
        np.zeros(DUG_VALUES, np.uint8),
        np.empty(TRAIL_SIZE, np.int64),
    )
    beam.layer[0] = (*start, waste, 0, NONE, NONE, NONE)
    plan = np.empty(MAX_MOVES, np.int64)
    size = _search(beam, plan)
    return plan[:size] if size else None


@inlined
def _penalty(at: Position, waste: int, recycles: int) -> int:
    """Passes used, the current one in part, against the work left."""
    talon = count(at.talon)
    passes = PASS_WEIGHT * recycles + PASS_WEIGHT * waste // max(talon, 1)
    work = HIDDEN_WEIGHT * count(hidden(at)) + TALON_WEIGHT * talon
    return min(passes + work, MAX_PENALTY - 1)


@inlined
def _make_offers(beam: _Beam, width: int, recycles_to_beat: int) -> None:
    deal, made = beam.deal, 0
    for parent in range(width):
        node = beam.layer[parent]
        at = load(node)
        to_column, rising = legal(deal, at)
        forced = forced_rises(deal, at, rising & at.shown)
        if forced:
            to_column, rising = 0, forced & -forced
        for rise in (0, RISE):
            cards = rising if rise else to_column & ~at.home
            while cards and made < len(beam.offers):
                card = lowest(cards)
                cards &= cards - 1
                recycles = node[RECYCLES] + needs_recycle(deal, at, node[WASTE], card)
                if recycles >= recycles_to_beat:
                    continue
                after, waste = play(deal, at, card + rise), waste_after(deal, at, node[WASTE], card)
                penalty = _penalty(after, waste, recycles)
                offer = beam.offers[made]
                store(offer, after)
                offer[WASTE], offer[RECYCLES] = waste, recycles
                offer[PARENT], offer[MOVE] = parent, card + rise
                offer[NEXT], beam.by_penalty[penalty] = beam.by_penalty[penalty], made
                made += 1


@inlined
def _take_best_offers(beam: _Beam, depth: int) -> int:
    clear(beam.table)
    width = 0
    for penalty in range(MAX_PENALTY):
        index, beam.by_penalty[penalty] = beam.by_penalty[penalty], NONE
        while index != NONE and width < WIDTH:
            offer = beam.offers[index]
            index, at = offer[NEXT], load(offer)
            if is_deadlocked(beam.deal, beam.verdicts, beam.trail, at):
                continue
            if add(beam.table, at.key, beam.deal[DRAW_SIZE]):
                for part in range(NODE_SIZE):
                    beam.layer[width, part] = offer[part]
                beam.history[depth, width, 0] = offer[PARENT]
                beam.history[depth, width, 1] = offer[MOVE]
                width += 1
    return width


@kernel
def _search(beam: _Beam, plan: Ints) -> int:
    """Write the best win found into `plan`, and return its length."""
    width, size, fewest = 1, 0, MAX_MOVES
    for depth in range(MAX_MOVES):
        _make_offers(beam, width, fewest)
        width = _take_best_offers(beam, depth)
        if not width:
            break
        for index in range(width):
            node = beam.layer[index]
            if node[RECYCLES] < fewest and is_finished(load(node)):
                fewest, size, ancestor = node[RECYCLES], depth + 1, index
                for step in range(depth, -1, -1):
                    plan[step] = beam.history[step, ancestor, 1]
                    ancestor = beam.history[step, ancestor, 0]
    return size
