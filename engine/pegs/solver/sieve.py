"""Pagodas learnt from the positions of one search, to reject the lost ones early."""

import numpy as np

from engine.pegs.solver.bits import Floats, Ints, Shorts, compiled, count_bits, scatter
from engine.pegs.solver.expansion import LANES, MAX_JUMPS, expand
from engine.pegs.solver.geometry import Geometry
from engine.pegs.solver.simplex import find_pagoda

_POOL = 1024
_COSTS = (4 * 128, LANES)
_SPARES = (7, 128, LANES)
# With no weights, every jump passes.
_NO_COSTS = np.zeros(_COSTS, np.int16)
_NO_SPARES = np.zeros(_SPARES, np.int16)

_MIN_SAMPLES, _MAX_SAMPLES = 64, 2048
_PARENTS_PER_SAMPLE = 8
_SAMPLES_PER_PROGRAM = 32
"""A linear program costs as much as some hundreds of positions."""


class Sieve:
    """Rejects positions that are lighter, under some pagoda, than every one of the goals."""

    def __init__(self, geometry: Geometry, goals: Ints) -> None:
        self.geometry = geometry
        self.goals = goals
        self.spares = _NO_SPARES
        """By column and filling: each lane's weight, with the lightest goal's taken off."""
        self.costs = _NO_COSTS
        """By jump: the weight that each lane loses."""
        self._pool = np.empty((_POOL, len(geometry.holes)), np.int16)
        self._known = 0

    def learn(self, parents: Ints) -> None:
        """Fit the sieve to the children of these positions, at a cost in step with their number."""
        wanted = min(len(parents) // _PARENTS_PER_SAMPLE, _MAX_SAMPLES)
        if wanted < _MIN_SAMPLES:
            return
        board = self.geometry
        self.spares, self.costs = np.zeros(_SPARES, np.int16), np.zeros(_COSTS, np.int16)
        samples = _sample(parents, wanted, board.full, board.strides, self.spares, self.costs)
        self._known = _choose(
            samples,
            self.goals,
            board.tableau.copy(),
            board.holes,
            board.jumps,
            self._pool,
            self._known,
            wanted // _SAMPLES_PER_PROGRAM,
        )
        chosen = self._pool[: min(self._known, LANES)]
        _tabulate(chosen, self.goals, board.holes, board.strides, self.spares, self.costs)


@compiled
def _sample(
    parents: Ints, wanted: int, full: int, strides: Ints, spares: Shorts, costs: Shorts
) -> Ints:
    """One child each, of parents taken from all over the layer."""
    samples, children = np.empty(wanted, np.int64), np.empty(MAX_JUMPS, np.int64)
    size = 0
    for draw in range(wanted):
        index = scatter(draw, len(parents))
        _, count = expand(parents[index : index + 1], full, strides, spares, costs, children)
        if count:
            samples[size] = children[scatter(parents[index], count)]
            size += 1
    return samples[:size]


@compiled
def _lightest(weights: Shorts, holes: Ints, goals: Ints) -> int:
    least = 1 << 30
    for goal in goals:
        total = 0
        for hole in range(len(holes)):
            total += weights[hole] * (goal >> holes[hole] & 1)
        least = min(least, total)
    return least


@compiled
def _mark_rejected(weights: Shorts, floor: int, pegs: Shorts, marks: Ints) -> None:
    """Set a bit for each sample lighter than `floor`. `pegs` has a row per hole."""
    totals = np.zeros(pegs.shape[1], np.int16)
    for hole in range(len(weights)):
        weight = weights[hole]
        if weight:
            for sample in range(len(totals)):
                totals[sample] += weight * pegs[hole, sample]
    for word in range(len(marks)):
        bits = 0
        for bit in range(64):
            bits |= (totals[np.uint64(64 * word + bit)] < floor) << bit
        marks[word] = bits


@compiled
def _choose(
    samples: Ints,
    goals: Ints,
    tableau: Floats,
    holes: Ints,
    jumps: Ints,
    pool: Shorts,
    known: int,
    programs: int,
) -> int:
    """Add pagodas for samples that the pool lets through, then move its best to the front.

    Returns the size of the pool.
    """
    words = len(samples) // 64
    pegs = np.empty((len(holes), 64 * words), np.int16)
    for hole in range(len(holes)):
        for sample in range(64 * words):
            pegs[hole, sample] = samples[sample] >> holes[hole] & 1
    known = min(known, len(pool) - programs)
    marks, covered = np.empty((len(pool), words), np.int64), np.zeros(words, np.int64)
    marked = 0
    for sample in range(64 * words + 1):
        while marked < known:
            floor = _lightest(pool[marked], holes, goals)
            _mark_rejected(pool[marked], floor, pegs, marks[marked])
            for word in range(words):
                covered[word] |= marks[marked, word]
            marked += 1
        if programs == 0 or sample == 64 * words:
            break
        if not covered[sample // 64] >> sample % 64 & 1:
            programs -= 1
            goal = goals[sample % len(goals)]
            known += find_pagoda(tableau, holes, jumps, samples[sample], goal, pool[known])
    _put_best_first(pool[:known], marks)
    return known


@compiled
def _put_best_first(pool: Shorts, marks: Ints) -> None:
    """Fill each lane with the pagoda that rejects most of the samples that are left."""
    words = marks.shape[1]
    covered = np.zeros(words, np.int64)
    for lane in range(min(LANES, len(pool))):
        best, most = lane, 0
        for pagoda in range(lane, len(pool)):
            gain = 0
            for word in range(words):
                gain += count_bits(marks[pagoda, word] & ~covered[word])
            if gain > most:
                best, most = pagoda, gain
        for hole in range(pool.shape[1]):
            pool[lane, hole], pool[best, hole] = pool[best, hole], pool[lane, hole]
        for word in range(words):
            # With nothing left to gain, start a second cover: it catches what the samples missed.
            covered[word] = covered[word] | marks[best, word] if most else 0
            marks[best, word] = marks[lane, word]


@compiled
def _tabulate(
    pagodas: Shorts, goals: Ints, holes: Ints, strides: Ints, spares: Shorts, costs: Shorts
) -> None:
    """Fill the zeroed tables that `expand` reads."""
    weights = np.zeros((128, LANES), np.int16)
    for lane in range(len(pagodas)):
        spares[0, 0, lane] = -_lightest(pagodas[lane], holes, goals)
        for hole in range(len(holes)):
            weights[holes[hole], lane] = pagodas[lane, hole]
    for column in range(7):
        for filling in range(1, 128):
            rest = spares[column, filling & (filling - 1)]
            lowest = weights[8 * column + count_bits(~filling & (filling - 1))]
            for lane in range(LANES):
                spares[column, filling, lane] = rest[lane] + lowest[lane]
    for line in range(len(strides)):
        for bit in holes:
            low, over = weights[bit], weights[bit + strides[line]]
            high, slot = weights[bit + 2 * strides[line]], 128 * line + 2 * bit
            for lane in range(LANES):
                costs[slot, lane] = high[lane] + over[lane] - low[lane]
                costs[slot + 1, lane] = low[lane] + over[lane] - high[lane]
