"""Exhaustive search, a layer at a time from both ends: the only search that proves a loss."""

from collections.abc import Callable

import numpy as np

from engine.pegs.boards import Pattern
from engine.pegs.solver.bits import Ints, Shorts, Work, compiled
from engine.pegs.solver.expansion import add_new, expand, first_known, fold
from engine.pegs.solver.problem import Problem

MAX_WORDS = 400 * 2**20 // 8
"""What the frontiers and the hash table may hold together, in positions."""

_SLOTS_PER_POSITION = 1.5
_BATCH = 4096
_SLICE = 1 << 15
"""Positions to a slice."""
_PAGES_SLICE = 1 << 20
"""Words of fresh memory to touch in a slice."""

Claim = Callable[[int], bool]
"""See `Budget.claim_memory`."""


class OutOfRoom(Exception):
    """The next layer doesn't fit under the memory cap."""


class _Layer:
    """A growing set of positions, in at most `room` words."""

    def __init__(self, room: int, claim: Claim) -> None:
        self._claim, self._held = claim, MAX_WORDS - room
        self.positions = self.table = np.empty(0, np.int64)
        self.size = 0
        self._limit = int(room / (1 + _SLOTS_PER_POSITION))

    def reserve(self, capacity: int) -> Work[None]:
        capacity = min(capacity + 2 * _BATCH, self._limit)
        words = self._held + int(capacity * (1 + _SLOTS_PER_POSITION))
        if capacity <= max(len(self.positions), _BATCH) or not self._claim(8 * words):
            raise OutOfRoom
        kept = self.close()
        self.positions = np.empty(capacity, np.int64)
        self.positions[: self.size] = kept
        del kept
        self.table = np.empty(int(capacity * _SLOTS_PER_POSITION), np.int64)
        for first in range(0, len(self.table), _PAGES_SLICE):
            self.table[first : first + _PAGES_SLICE] = 0
            yield 0
        for first in range(0, self.size, _SLICE):
            part = self.positions[first : min(first + _SLICE, self.size)]
            add_new(part, self.table, self.positions, first)
            yield 0

    def close(self) -> Ints:
        """The positions alone, with the rest of the memory given back."""
        self.table = np.empty(0, np.int64)
        self.positions = self.positions[: self.size].copy()
        return self.positions


class _Side:
    """The positions at some number of jumps from one end, up to symmetry."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.frontier = np.array(problem.starts, np.int64)
        self.depth = 0
        self._growth = 4.0

    def advance(self, symmetries: Ints, room: int, claim: Claim) -> Work[_Layer]:
        """The next layer. The caller closes it into `frontier` once done with its table."""
        parents, board, sieve = self.frontier, self.problem.geometry, self.problem.sieve
        sieve.learn(parents)
        layer = _Layer(room, claim)
        yield from layer.reserve(int(1.2 * self._growth * len(parents)))
        done = 0
        while done < len(parents):
            if layer.size + _BATCH >= len(layer.positions):
                yield from layer.reserve(2 * layer.size)
            expanded, layer.size, visits = _fill(
                parents[done : done + _SLICE],
                board.full,
                board.strides,
                sieve.spares,
                sieve.costs,
                symmetries,
                layer.table,
                layer.positions,
                layer.size,
            )
            done += expanded
            yield visits
        self._growth = layer.size / len(parents)
        self.depth += 1
        return layer


def meet(problem: Problem, claim: Claim = lambda size: True) -> Work[Pattern | None]:
    """A position on some solution, or None if there is no solution. Raises `OutOfRoom`."""
    forward, backward = sides = _Side(problem), _Side(problem.reverse)
    symmetries, full = problem.symmetries(), problem.geometry.full
    while True:
        side, other = sorted(sides, key=lambda side: (len(side.frontier), side.depth))
        room = MAX_WORDS - len(side.frontier) - len(other.frontier)
        layer = yield from side.advance(symmetries, room, claim)
        if not layer.size:
            return None
        if forward.depth + backward.depth == problem.length:
            break
        side.frontier = layer.close()
    for first in range(0, len(other.frontier), _SLICE):
        swapped = other.frontier[first : first + _SLICE] ^ full
        fold(swapped, symmetries)
        if shared := first_known(swapped, layer.table):
            return shared if side is forward else shared ^ full
        yield len(swapped)
    return None


@compiled
def _fill(
    parents: Ints,
    full: int,
    strides: Ints,
    spares: Shorts,
    costs: Shorts,
    symmetries: Ints,
    table: Ints,
    layer: Ints,
    size: int,
) -> tuple[int, int, int]:
    """Add children while the layer has room. Returns parents done, its size, children seen."""
    children = np.empty(_BATCH, np.int64)
    done = visits = 0
    while done < len(parents) and size + _BATCH < len(layer):
        expanded, count = expand(parents[done:], full, strides, spares, costs, children)
        if len(symmetries):
            fold(children[:count], symmetries)
        size = add_new(children[:count], table, layer, size)
        done += expanded
        visits += expanded + count
    return done, size, visits
