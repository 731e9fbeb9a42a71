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

FIRST_WIDTH, MAX_WIDTH = 64, 1 << 15
PROOF_SHARE = 32
WIDEN = 4

_FOR_FEW_PEGS = (Style(False, True), Style(True, False), Style(False, False), Style(True, True))
_FOR_FIGURES = (Style(False, False), Style(True, False), Style(False, True), Style(True, True))


def outweighs(geometry: Geometry, goal: Pattern, start: Pattern) -> bool:
    """Whether some pagoda makes the goal heavier than the start."""
    weights = np.empty(len(geometry.holes), np.int16)
    tableau = geometry.tableau.copy()
    return find_pagoda(tableau, geometry.holes, geometry.jumps, start, goal, weights)


def find_path(
    geometry: Geometry, start: Pattern, goals: tuple[Pattern, ...]
) -> Work[list[Pattern] | None]:
    """The positions from the start to a goal, or None once it is proved that none is in reach."""
    if start in goals:
        return [start]
    problem = Problem(geometry, (start,), goals)
    proof = exhaustive.meet(problem)
    credit = 0
    has_room = True
    for turn in count():
        width = min(FIRST_WIDTH * WIDEN**turn, MAX_WIDTH)
        for style in _FOR_FEW_PEGS if goals[0].bit_count() <= 3 else _FOR_FIGURES:
            if path := (yield from beam.search(problem, style, width, turn)):
                return path
        credit += 4 * PROOF_SHARE * width * problem.length
        try:
            while credit > 0 and has_room:
                visits = next(proof)
                credit -= visits
                yield visits
        except exhaustive.OutOfRoom:
            has_room = False
        except StopIteration as end:
            middle = end.value
            break
    if middle is None:
        return None
    first = yield from find_path(geometry, start, (middle,))
    second = yield from find_path(geometry, middle, goals)
    assert first and second
    return first + second[1:]
