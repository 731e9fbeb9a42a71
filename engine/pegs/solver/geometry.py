"""A board and its jumps, as the arrays that the compiled loops read."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from engine.pegs.boards import (
    BIT,
    SIDE,
    STRIDE,
    Hole,
    Layout,
    Pattern,
    holes_of,
    images,
    jumps_of,
)
from engine.pegs.notation import split
from engine.pegs.solver.bits import Floats, Ints
from engine.pegs.solver.simplex import first_tableau


@dataclass(frozen=True)
class Geometry:
    full: Pattern
    diagonal: bool
    holes: Ints
    """The bit number of each hole."""
    jumps: Ints
    """For each jump, its origin, jumped hole and landing hole, as indices into `holes`."""
    strides: Ints
    """The distance in bits between neighbours, along each line that a jump may follow."""
    names: Mapping[Pattern, str]
    """The notation of each jump, by what it takes from a position's number."""
    tableau: Floats


@cache
def geometry_of(board: Layout, diagonal: bool) -> Geometry:
    index = {hole: number for number, hole in enumerate(board.holes)}
    triples, names = [], {}
    for name, jump in jumps_of(board, diagonal).items():
        origin, landing = split(name)
        (over,) = holes_of(jump.emptied ^ BIT[origin])
        triples.append((index[origin], index[over], index[landing]))
        names[jump.emptied - jump.filled] = name
    jumps = np.array(triples, np.int64)
    return Geometry(
        board.full,
        diagonal,
        np.array([BIT[hole].bit_length() - 1 for hole in board.holes], np.int64),
        jumps,
        np.array([1, STRIDE, STRIDE - 1, STRIDE + 1] if diagonal else [1, STRIDE], np.int64),
        names,
        first_tableau(jumps, len(board.holes)),
    )


def by_column(values: Mapping[Hole, int]) -> Ints:
    """For each column and each way of filling it, the sum of its holes' values."""
    grid = np.array([values[hole] for hole in BIT], np.int64).reshape(SIDE, SIDE)
    fillings = np.arange(1 << SIDE) >> np.arange(SIDE)[:, None] & 1
    return grid @ fillings


SYMMETRIES = np.array(
    [by_column({hole: BIT[images(hole)[turn]] for hole in BIT}) for turn in range(1, 8)]
)
"""The image of a pattern under each symmetry but the identity."""
