"""A problem as the searches see it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.pegs.boards import BIT, Pattern, coordinates, holes_of
from engine.pegs.solver.bits import Ints, look_up
from engine.pegs.solver.geometry import SYMMETRIES, Geometry, by_column
from engine.pegs.solver.sieve import Sieve

_FEW_PEGS = 3
_CENTRE = 4
_COORDINATES = np.array([coordinates(hole) for hole in BIT])


@dataclass(frozen=True)
class Problem:
    """To get from any of the starts to any of the goals, which have fewer pegs."""

    geometry: Geometry
    starts: tuple[Pattern, ...]
    goals: tuple[Pattern, ...]

    @property
    def length(self) -> int:
        """How many jumps a solution takes."""
        return self.starts[0].bit_count() - self.goals[0].bit_count()

    @property
    def is_figure(self) -> bool:
        return self.goals[0].bit_count() > _FEW_PEGS

    @cached_property
    def remoteness(self) -> Ints:
        """By column: squared distances to the point where a beam should gather the pegs."""
        focus = np.full(2, float(_CENTRE))
        if not self.is_figure:
            # Pegs need the centre to move, but must also end near the goal.
            ends = [coordinates(hole) for goal in self.goals for hole in holes_of(goal)]
            focus += (np.mean(ends, axis=0) - focus) / 3
        distances = np.rint(((_COORDINATES - focus) ** 2).sum(axis=1))
        return by_column(dict(zip(BIT, distances.tolist(), strict=True)))

    @cached_property
    def sieve(self) -> Sieve:
        return Sieve(self.geometry, np.array(self.goals, np.int64))

    @cached_property
    def reverse(self) -> "Problem":
        """With pegs and holes swapped, the same jumps in reverse order lead from goal to start."""
        full = self.geometry.full
        return Problem(
            self.geometry,
            tuple(full ^ goal for goal in self.goals),
            tuple(full ^ start for start in self.starts),
        )

    def symmetries(self) -> Ints:
        """Those that leave both ends of the problem as they are."""
        ends = (set(self.starts), set(self.goals))
        kept = [
            all(look_up(symmetry, pattern) in end for end in ends for pattern in end)
            for symmetry in SYMMETRIES
        ]
        return SYMMETRIES[kept]
