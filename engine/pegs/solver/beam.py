"""Beam search: keep only the most promising positions of each layer. It finds, but never proves."""

from typing import NamedTuple

import numpy as np

from engine.pegs.boards import STRIDE, Pattern
from engine.pegs.solver.bits import Ints, Shorts, Work, compiled, count_bits, look_up, scatter
from engine.pegs.solver.expansion import MAX_JUMPS, add_new, expand
from engine.pegs.solver.problem import Problem

_SLICE = 1 << 14
"""Positions to a slice, unless one layer has more."""
_CHILDREN_PER_PARENT = 16
"""A layer with more on average loses its last parents, which a beam can afford."""
_TIE_BREAKS = 8
_RANKS = 512 * _TIE_BREAKS


class Style(NamedTuple):
    """Which end to start from, and what to prefer besides pegs near the centre."""

    reverse: bool
    compact: bool
    """Prefer pegs that stay together; otherwise, a compact difference from the goal."""


def search(problem: Problem, style: Style, width: int, salt: int) -> Work[list[Pattern] | None]:
    """The positions of a solution, from start to goal. `salt` varies the breaking of ties."""
    if not style.reverse:
        return (yield from _search_forward(problem, style.compact, width, salt))
    path = yield from _search_forward(problem.reverse, style.compact, width, salt)
    return path and [problem.geometry.full ^ position for position in reversed(path)]


def _search_forward(
    problem: Problem, compact: bool, width: int, salt: int
) -> Work[list[Pattern] | None]:
    board, sieve, length = problem.geometry, problem.sieve, problem.length
    # Layer n is kept[ends[n] : ends[n + 1]].
    kept, ends = np.empty(width * (length + 1), np.int64), np.zeros(length + 2, np.int64)
    kept[: len(problem.starts)] = problem.starts
    ends[1] = len(problem.starts)
    aim = problem.goals[0] if len(problem.goals) == 1 else 0
    step = max(1, _SLICE // width)
    for depth in range(0, length, step):
        yield _descend(
            kept,
            ends[depth : depth + step + 2],
            width,
            board.full,
            board.strides,
            sieve.spares,
            sieve.costs,
            problem.remoteness,
            aim,
            compact,
            salt,
        )
    last = kept[ends[-2] : ends[-1]]
    for goal in problem.goals:
        if goal in last:
            path: list[Pattern] = _trace(kept, ends, goal, board.strides).tolist()
            return path
    sieve.learn(kept[: ends[-1]])
    return None


@compiled
def _descend(
    kept: Ints,
    ends: Ints,
    width: int,
    full: int,
    strides: Ints,
    spares: Shorts,
    costs: Shorts,
    remoteness: Ints,
    aim: int,
    compact: bool,
    salt: int,
) -> int:
    """From the first layer that `ends` bounds, fill the others. Returns the positions seen."""
    children = np.empty(_CHILDREN_PER_PARENT * width + MAX_JUMPS, np.int64)
    ranks = np.empty(len(children), np.int16)
    visits = 0
    for depth in range(1, len(ends) - 1):
        parents = kept[ends[depth - 1] : ends[depth]]
        expanded, count = expand(parents, full, strides, spares, costs, children)
        visits += expanded + count
        count = add_new(children[:count], np.zeros(2 * count, np.int64), children, 0)
        for index in range(count):
            pegs = children[index]
            shape = pegs if compact else pegs ^ aim
            score = look_up(remoteness, pegs & ~aim) + 2 * border(shape, full)
            rank = score * _TIE_BREAKS + scatter(pegs + salt, _TIE_BREAKS)
            ranks[index] = 0 if pegs == aim else min(rank, _RANKS - 1)
        best = kept[ends[depth] : ends[depth] + width]
        ends[depth + 1] = ends[depth] + _keep_best(children, ranks[:count], best)
    return visits


@compiled
def border(pattern: int, full: int) -> int:
    """How many pairs of neighbouring holes have just one in the pattern."""
    in_columns = (pattern ^ pattern >> 1) & full & full >> 1
    in_rows = (pattern ^ pattern >> STRIDE) & full & full >> STRIDE
    return count_bits(in_columns) + count_bits(in_rows)


@compiled
def _keep_best(positions: Ints, ranks: Shorts, best: Ints) -> int:
    """Fill `best` with the positions of lowest rank. Returns how many there are."""
    tally = np.zeros(_RANKS, np.int32)
    for rank in ranks:
        tally[rank] += 1
    cutoff, ties = 0, min(len(best), len(ranks))
    while tally[cutoff] < ties:
        ties -= tally[cutoff]
        cutoff += 1
    size = 0
    for index in range(len(ranks)):
        if ranks[index] < cutoff or (ranks[index] == cutoff and ties > 0):
            ties -= ranks[index] == cutoff
            best[size] = positions[index]
            size += 1
    return size


@compiled
def _trace(kept: Ints, ends: Ints, goal: int, strides: Ints) -> Ints:
    """Walk back from the goal, finding a parent in each layer."""
    path = np.empty(len(ends) - 1, np.int64)
    path[-1] = goal
    for depth in range(len(path) - 2, -1, -1):
        for parent in kept[ends[depth] : ends[depth + 1]]:
            changed = parent ^ path[depth + 1]
            low = changed & -changed
            for stride in strides:
                # With one peg fewer, three holes in line whose middle was taken are a jump.
                if changed == low | low << stride | low << 2 * stride and parent & low << stride:
                    path[depth] = parent
    return path
