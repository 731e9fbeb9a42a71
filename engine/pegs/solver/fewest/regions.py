"""Merson regions: sets of holes that, while full, only a move from inside can disturb.

Each full region that must not stay full is owed a move of its own, so regions that don't overlap
give a lower bound on the moves left.
"""

from functools import cache

import numpy as np

from engine.pegs.boards import BIT, STRIDE, Layout, Pattern, coordinates, jumps_of
from engine.pegs.notation import split
from engine.pegs.solver.bits import Ints

_SHAPES = (1, 0b11, 1 | 1 << STRIDE, 0b11 | 0b11 << STRIDE)
"""A corner, two holes along an edge, and a square of four."""


@cache
def regions_of(board: Layout, diagonal: bool) -> Ints:
    """The small and the outlying first, which is the order that packs most of them."""
    jumps = [
        (jump.emptied ^ origin, origin | jump.filled)
        for name, jump in jumps_of(board, diagonal).items()
        for origin in [BIT[split(name)[0]]]
    ]
    found: list[Pattern] = []
    for region in (shape * BIT[hole] for shape in _SHAPES for hole in board.holes):
        is_closed = all(region & ends for over, ends in jumps if region & over)
        is_least = not any(region & other == other for other in found)
        if region & board.full == region and is_closed and is_least:
            found.append(region)
    return np.array(sorted(found, key=lambda one: (one.bit_count(), -_remoteness(one))), np.int64)


def _remoteness(region: Pattern) -> int:
    points = (coordinates(hole) for hole, bit in BIT.items() if region & bit)
    return sum((x - 4) ** 2 + (y - 4) ** 2 for x, y in points)
