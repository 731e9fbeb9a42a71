"""Which search runs when: ever wider beams take turns with the exhaustive search."""

from itertools import count

import numpy as np

from engine.pegs.boards import Pattern
from engine.pegs.solver import beam, exhaustive
from engine.pegs.solver.beam import Style
from engine.pegs.solver.bits import Work
from engine.pegs.solver.geometry import Geometry
from engine.pegs.solver.problem import Problem
from engine.pegs.solver.simplex import find_pagoda

_WIDTHS = [64 << doublings for doublings in range(10)]
"""The narrowest holds a goal for every hole, as a reversed beam must."""
_PROOF_VISITS = 32
"""The exhaustive search's turn, per unit of beam width: about as long as the four beams take."""

_FOR_FIGURES = [Style(reverse, compact) for compact in (False, True) for reverse in (False, True)]
_FOR_FEW_PEGS = [Style(reverse, compact) for compact in (True, False) for reverse in (False, True)]


def outweighs(geometry: Geometry, goal: Pattern, start: Pattern) -> bool:
    """Whether some pagoda makes the goal heavier than the start."""
    weights = np.empty(len(geometry.holes), np.int16)
    tableau = geometry.tableau.copy()
    return find_pagoda(tableau, geometry.holes, geometry.jumps, start, goal, weights)


def find_path(
    geometry: Geometry, start: Pattern, goals: tuple[Pattern, ...], claim: exhaustive.Claim
) -> Work[list[Pattern] | None]:
    """The positions from the start to a goal, or None once it is proved that none is in reach.

    Short of memory for a proof, it goes on with beams for as long as the caller likes.
    """
    if start in goals:
        return [start]
    problem = Problem(geometry, (start,), goals)
    styles = _FOR_FIGURES if problem.is_figure else _FOR_FEW_PEGS
    proof, has_room, credit = exhaustive.meet(problem, claim), True, 0
    for turn in count():
        width = _WIDTHS[min(turn, len(_WIDTHS) - 1)]
        for style in styles:
            if path := (yield from beam.search(problem, style, width, salt=turn)):
                return path
        # Beams that no longer widen seldom pay, so the proof's share keeps doubling.
        credit += _PROOF_VISITS * problem.length * _WIDTHS[0] << turn
        try:
            while has_room and credit > 0:
                visits = next(proof)
                credit -= visits
                yield visits
        except exhaustive.OutOfRoom:
            has_room = False
        except StopIteration as end:
            middle: Pattern | None = end.value
            break
    if middle is None:
        return None
    # The exhaustive search keeps no history, but each half is a far smaller problem.
    first = yield from find_path(geometry, start, (middle,), claim)
    second = yield from find_path(geometry, middle, goals, claim)
    if not (first and second):
        raise AssertionError(f"{middle:#x} should lie between {start:#x} and a goal")
    return first + second[1:]
