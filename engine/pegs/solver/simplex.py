"""Finding a pagoda by linear programming.

A pagoda weights the holes so that no jump adds weight. One that makes a position lighter than its
goal exists exactly when no mix of jumps, even in fractions, adds up to their difference. The dual
simplex method looks for that mix, and when it fails, the row where it stops is the pagoda.

Floating point only suggests the weights: they count once checked as whole numbers.
"""

import numpy as np

from engine.pegs.solver.bits import Floats, Ints, Shorts, compiled

MAX_WEIGHT = 400
"""Keeps any sum over the holes well inside 16 bits."""

_TINY = 1e-7
_MAX_PIVOTS = 200
_MAX_DENOMINATOR = 24


def first_tableau(jumps: Ints, holes: int) -> Floats:
    """A row per hole, then the costs; a column per jump, then the inverse of the basis."""
    tableau = np.zeros((holes + 1, len(jumps) + holes))
    for column, (origin, over, landing) in enumerate(jumps):
        tableau[[origin, over, landing], column] = 1, 1, -1
    tableau[:holes, len(jumps) :] = np.eye(holes)
    basis = []
    for row in range(holes):
        basis.append(int(np.abs(tableau[row, : len(jumps)]).argmax()))
        _pivot(tableau, np.zeros(holes + 1), row, basis[-1])
    # Any costs would do. Uneven ones keep the method from cycling.
    tableau[holes, : len(jumps)] = 1 + np.sqrt(2) * np.arange(len(jumps)) % 1
    tableau[holes, basis] = 0
    return tableau


@compiled
def find_pagoda(
    tableau: Floats, holes: Ints, jumps: Ints, position: int, goal: int, weights: Shorts
) -> bool:
    """Fill `weights` with a pagoda that proves `goal` out of reach, if one is found.

    The tableau is left where it stopped, which is a good start for a similar position.
    """
    size, inverse = len(holes), len(jumps)
    amounts = np.zeros(size + 1)
    for hole in range(size):
        surplus = (position >> holes[hole] & 1) - (goal >> holes[hole] & 1)
        if surplus:
            for row in range(size):
                amounts[row] += surplus * tableau[row, inverse + hole]
    for _ in range(_MAX_PIVOTS):
        leaving, steepest = -1, 0.0
        for row in range(size):
            if amounts[row] < -_TINY:
                norm = 0.0
                for hole in range(size):
                    norm += tableau[row, inverse + hole] * tableau[row, inverse + hole]
                if amounts[row] * amounts[row] > steepest * norm:
                    leaving, steepest = row, amounts[row] * amounts[row] / norm
        if leaving < 0:
            return False
        entering, cheapest = -1, np.inf
        for jump in range(inverse):
            entry = tableau[leaving, jump]
            if entry < -_TINY and tableau[size, jump] < -entry * cheapest:
                entering, cheapest = jump, tableau[size, jump] / -entry
        if entering < 0:
            return _make_whole(tableau[leaving, inverse:], weights) and proves_lost(
                weights, holes, jumps, position, goal
            )
        _pivot(tableau, amounts, leaving, entering)
    return False


@compiled
def proves_lost(weights: Shorts, holes: Ints, jumps: Ints, position: int, goal: int) -> bool:
    """The exact check: no jump adds weight, and the position is lighter than the goal."""
    for jump in range(len(jumps)):
        if weights[jumps[jump, 0]] + weights[jumps[jump, 1]] < weights[jumps[jump, 2]]:
            return False
    spare = 0
    for hole in range(len(holes)):
        spare += weights[hole] * ((position >> holes[hole] & 1) - (goal >> holes[hole] & 1))
    return spare < 0


@compiled
def _pivot(tableau: Floats, amounts: Floats, row: int, column: int) -> None:
    source, scale = tableau[row], 1 / tableau[row, column]
    for index in range(len(source)):
        source[index] *= scale
    amounts[row] *= scale
    for other in range(len(tableau)):
        target, factor = tableau[other], tableau[other, column]
        if other != row and abs(factor) > _TINY * _TINY:
            for index in range(len(source)):
                target[index] -= factor * source[index]
            amounts[other] -= factor * amounts[row]


@compiled
def _make_whole(fractions: Floats, weights: Shorts) -> bool:
    """Scale the fractions to whole numbers, if small enough ones will do."""
    smallest = np.inf
    for fraction in fractions:
        if _TINY < abs(fraction) < smallest:
            smallest = abs(fraction)
    for denominator in range(1, _MAX_DENOMINATOR + 1):
        whole = True
        for hole in range(len(weights)):
            scaled = fractions[hole] * denominator / smallest
            if not abs(scaled) <= MAX_WEIGHT:
                return False
            weights[hole] = np.rint(scaled)
            whole &= abs(scaled - weights[hole]) < 1e-3
        if whole:
            return True
    return False
