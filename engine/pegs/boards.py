"""The boards, their holes and their jumps."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from engine.text import Text

Hole = str
"""Lucas's name for a hole: x then y, from 1 at the bottom left."""
Pattern = int
"""A set of holes, a bit each."""

SIDE = 7
STRIDE = SIDE + 1
"""Bits to a column. The spare one keeps a shifted pattern from wrapping into the next column."""

_SPAN = range(1, SIDE + 1)
BIT = {f"{x}{y}": 1 << (STRIDE * (x - 1) + y - 1) for x in _SPAN for y in _SPAN}

_STRAIGHT = ((-1, 0), (0, -1), (0, 1), (1, 0))
_DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))


class Jump(NamedTuple):
    emptied: Pattern
    """The origin and the jumped hole."""
    filled: Pattern


@dataclass(frozen=True)
class Layout:
    id: str
    name: Text
    holes: tuple[Hole, ...]

    @cached_property
    def full(self) -> Pattern:
        return pattern_of(self.holes)


def coordinates(hole: Hole) -> tuple[int, int]:
    return int(hole[0]), int(hole[1])


def pattern_of(holes: Iterable[Hole]) -> Pattern:
    return sum(BIT[hole] for hole in holes)


def holes_of(pattern: Pattern) -> list[Hole]:
    return [hole for hole, bit in BIT.items() if pattern & bit]


def images(hole: Hole) -> tuple[Hole, ...]:
    """Where each of the eight symmetries of a board sends a hole, the identity first."""
    x, y = coordinates(hole)
    mirrored = [(a, b) for a in (x, SIDE + 1 - x) for b in (y, SIDE + 1 - y)]
    return (*(f"{a}{b}" for a, b in mirrored), *(f"{b}{a}" for a, b in mirrored))


@cache
def jumps_of(board: Layout, diagonal: bool) -> dict[str, Jump]:
    """Every jump that fits on the board, by its notation, in sorted order."""
    jumps = {}
    for origin in board.holes:
        x, y = coordinates(origin)
        for dx, dy in sorted(_STRAIGHT + _DIAGONAL if diagonal else _STRAIGHT):
            over, landing = f"{x + dx}{y + dy}", f"{x + 2 * dx}{y + 2 * dy}"
            if over in board.holes and landing in board.holes:
                jumps[f"{origin}/{landing}"] = Jump(BIT[origin] | BIT[over], BIT[landing])
    return jumps


def _holes(*heights: int) -> tuple[Hole, ...]:
    """The holes of a board whose columns, each centred, have these heights."""
    return tuple(
        f"{x}{y}" for x, height in enumerate(heights, 1) for y in _SPAN if 2 * abs(y - 4) < height
    )


FRENCH = Layout("french37", Text("French board"), _holes(3, 5, 7, 7, 7, 5, 3))
ENGLISH = Layout("english33", Text("English board"), _holes(3, 3, 7, 7, 7, 3, 3))
BOARDS: dict[str, Layout] = {board.id: board for board in (FRENCH, ENGLISH)}
