"""Beams from each end in turn, each meeting the one before it, to shorten a known solution."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from engine.pegs import invariants
from engine.pegs.boards import BIT, Pattern, jumps_of
from engine.pegs.notation import group, split
from engine.pegs.solver.bits import Ints, Work, look_up
from engine.pegs.solver.fewest.layers import MOVES_SHIFT, ONLY_GOES_ON, PEGS, grow, meet, rank
from engine.pegs.solver.fewest.regions import regions_of
from engine.pegs.solver.geometry import geometry_of
from engine.pegs.solver.problem import Problem
from engine.pegs.state import State

_SLICE = 1 << 14
"""Parents to a slice."""
_SLOTS_SLICE = 1 << 18
_MOST_SLOTS = 1 << 22
"""64 MiB of hash table, which only the very wide beams of a script may exceed."""
_SLOTS_PER_WIDTH = 16
_CHAINS = 3
"""Chains under way that a beam keeps besides, for each unit of its width."""
_LEARNS_FROM = 2048
"""A smaller layer doesn't repay the search for pagodas."""
_LEARNS_EVERY = 3


class Weights(NamedTuple):
    """What counts against a position in a beam."""

    moves: int
    regions: int
    at_rest: int
    """The move that led here can't go on."""
    border: int
    remoteness: int


class _Layer(NamedTuple):
    entries: Ints
    is_whole: bool
    """No position that could lie on a shorter line has been left out."""


class _Step(NamedTuple):
    """A jump, as one direction of search meets it."""

    name: str
    holes: Pattern
    after: Pattern
    """Which of its three holes have pegs afterwards."""
    tail: Pattern
    head: Pattern
    """Where the moving peg stands before, and after."""


def _cut(entries: Ints, ranks: Ints, width: int) -> Ints:
    """The best entries, and more chains under way, since a long one looks bad midway."""
    is_kept = np.zeros(len(entries), np.bool_)
    is_kept[np.argpartition(ranks, width)[:width]] = True
    chains = np.flatnonzero(~is_kept & (entries[:, 1] != 0))
    if len(chains) > _CHAINS * width:
        chains = chains[np.argpartition(ranks[chains], _CHAINS * width)[: _CHAINS * width]]
    entries[chains, 1] |= ONLY_GOES_ON
    is_kept[chains] = True
    return entries[is_kept]


class Search:
    """Holds the best line so far. `mover` is a peg whose move is under way, and so free."""

    def __init__(self, state: State, jumps: Sequence[str], mover: Pattern = 0) -> None:
        self.jumps = tuple(jumps)
        self.is_proved = False
        self._state, self._mover = state, mover
        self._goals = tuple(invariants.goals(state))
        geometry = geometry_of(state.board, state.diagonal)
        self._problem = Problem(geometry, (state.pegs,), self._goals)
        self._symmetries = self._problem.symmetries()
        if mover:
            self._symmetries = self._symmetries[:0]
        self._is_backward = False
        self._before = self._layers_of_line()
        self.moves = self._count(self.jumps)

    def bytes_for(self, width: int) -> int:
        """About the most that a beam holds: its layers, and the table of the growing one."""
        return 16 * width * ((1 + _CHAINS) * self._problem.length + 3 * _SLOTS_PER_WIDTH)

    def sweep(self, width: int, weights: Weights, salt: int = 0) -> Work[None]:
        """One beam, from the end that the last one didn't start from."""
        problem = self._problem.reverse if self._is_backward else self._problem
        board = problem.geometry
        flip = board.full if self._is_backward else 0
        aim = self._state.pegs if self._is_backward else sum(self._goals)
        regions = regions_of(self._state.board, self._state.diagonal)
        scoring = (flip, board.full, board.strides, aim, regions, problem.remoteness)
        factors = np.array([*weights, salt], np.int64)
        layers, growth = [self._first_layer(self._is_backward)], 8.0
        for depth in range(1, problem.length + 1):
            parents, is_whole = layers[-1]
            if len(parents) >= _LEARNS_FROM and depth % _LEARNS_EVERY == 0:
                problem.sieve.learn(parents[:, 0] & PEGS ^ flip)
            table, size, is_full = yield from self._children(problem, flip, parents, growth, width)
            growth = size / max(1, len(parents))
            is_whole &= not is_full
            # Each layer of the last beam is needed once more at most, so its memory can go.
            other = self._before[-1]
            moves, slot, index = meet(table, other.entries, self.moves)
            if moves < self.moves:
                self._adopt(layers, table[slot], other.entries[index])
            self._before.pop()
            if is_whole and (other.is_whole or not size):
                self.is_proved = True
                return
            entries, ranks = yield from self._ranked(table, scoring, factors)
            if len(entries) > width:
                entries, is_whole = _cut(entries, ranks, width), False
            layers.append(_Layer(entries, is_whole))
        self._before, self._is_backward = layers[:-1], not self._is_backward

    def _children(
        self, problem: Problem, flip: int, parents: Ints, growth: float, width: int
    ) -> Work[tuple[Ints, int, bool]]:
        """A hash table of them, their number, and whether some were left out for lack of room."""
        board, sieve = problem.geometry, problem.sieve
        slots, most = (
            int(2 * growth * len(parents)) + 1024,
            max(_MOST_SLOTS, _SLOTS_PER_WIDTH * width),
        )
        while True:
            table = np.zeros((min(slots, most), 2), np.int64)
            room = capacity = len(table) * 3 // 4
            for first in range(0, len(parents), _SLICE):
                part = parents[first : first + _SLICE]
                room = grow(
                    part,
                    flip,
                    board.full,
                    board.strides,
                    sieve.spares,
                    sieve.costs,
                    self._symmetries,
                    self.moves,
                    table,
                    room,
                )
                yield len(part)
                if room < 0:
                    break
            if room >= 0 or slots >= most:
                return table, capacity - room, room < 0
            slots *= 2

    def _ranked(
        self, table: Ints, scoring: tuple[int, int, Ints, int, Ints, Ints], factors: Ints
    ) -> Work[tuple[Ints, Ints]]:
        entries, ranks = [], []
        for first in range(0, len(table), _SLOTS_SLICE):
            part = table[first : first + _SLOTS_SLICE]
            scores = np.empty(len(part), np.int64)
            size = rank(part, *scoring, factors, self.moves, scores)
            entries.append(part[:size])
            ranks.append(scores[:size])
            yield size
        return np.concatenate(entries), np.concatenate(ranks)

    def _adopt(self, layers: list[_Layer], ours: Ints, theirs: Ints) -> None:
        """Make the best line the one through a position that two beams share."""
        shared = int(ours[1] & theirs[1] & PEGS)
        mover = shared & -shared
        near = list(self._trace(layers, ours, mover, self._is_backward))
        far = list(self._trace(self._before[:-1], theirs, mover, not self._is_backward))
        first, second = (far, near) if self._is_backward else (near, far)
        self.jumps = (*reversed(first), *second)
        self.moves = self._count(self.jumps)

    def _trace(
        self, layers: list[_Layer], entry: Ints, mover: Pattern, is_backward: bool
    ) -> Iterator[str]:
        """The jumps from an entry back to its first layer. The first is `mover`'s, if any."""
        pegs, steps = int(entry[0] & PEGS), self._steps(is_backward)
        for layer in reversed(layers):
            ways = [
                (step, image, tail)
                for step in steps
                if pegs & step.holes == step.after and mover in (0, step.head)
                for image, tail in self._images(pegs ^ step.holes, step.tail)
            ]
            is_parent = np.isin(layer.entries[:, 0] & PEGS, [image for _, image, _ in ways])
            parents = {
                word & PEGS: (word >> MOVES_SHIFT, movers)
                for word, movers in layer.entries[is_parent].tolist()
            }
            _, goes_on, step = min(
                (moves + (not movers & tail), bool(movers & tail), step)
                for step, image, tail in ways
                if image in parents
                for moves, movers in [parents[image]]
            )
            pegs, mover = pegs ^ step.holes, step.tail * goes_on
            yield step.name

    def _steps(self, is_backward: bool) -> list[_Step]:
        return [
            _Step(name, emptied | landing, emptied, landing, origin)
            if is_backward
            else _Step(name, emptied | landing, landing, origin, landing)
            for name, (emptied, landing) in jumps_of(
                self._state.board, self._state.diagonal
            ).items()
            for origin in [BIT[split(name)[0]]]
        ]

    def _images(self, pegs: Pattern, mover: Pattern) -> list[tuple[Pattern, Pattern]]:
        turned = [(look_up(turn, pegs), look_up(turn, mover)) for turn in self._symmetries]
        return [(pegs, mover), *turned]

    def _entry(self, pegs: Pattern, moves: int, mover: Pattern) -> tuple[int, int]:
        images = self._images(pegs, mover)
        least = min(images)[0]
        return least | moves << MOVES_SHIFT, sum({peg for image, peg in images if image == least})

    def _first_layer(self, is_backward: bool) -> _Layer:
        ends = [(goal, 0) for goal in self._goals]
        ends = ends if is_backward else [(self._state.pegs, self._mover)]
        entries = sorted({self._entry(pegs, 0, mover) for pegs, mover in ends})
        return _Layer(np.array(entries, np.int64), True)

    def _layers_of_line(self) -> list[_Layer]:
        """The known line, as a backward beam that kept nothing else."""
        jumps = jumps_of(self._state.board, self._state.diagonal)
        pegs = self._state.pegs
        for name in self.jumps:
            pegs ^= sum(jumps[name])
        layers, moves, mover = [self._first_layer(True)], 0, 0
        for name in reversed(self.jumps[1:]):
            origin, landing = (BIT[hole] for hole in split(name))
            pegs, moves, mover = pegs ^ sum(jumps[name]), moves + (landing != mover), origin
            layers.append(_Layer(np.array([self._entry(pegs, moves, mover)], np.int64), False))
        return layers

    def _count(self, jumps: Sequence[str]) -> int:
        goes_on = BIT[split(jumps[0])[0]] == self._mover
        return len(group(jumps)) - goes_on
