"""What a search is asked to do, and the memory that it works in."""

from typing import NamedTuple

import numpy as np

from engine.compiled import queue
from engine.compiled.jit import Ints
from engine.freecell.solver.cost import FOOTING_SIZE
from engine.freecell.solver.model import FOOTINGS, PACKED, PILES, layout_of
from engine.freecell.state import State

ORIGIN = PACKED
"""A node is a packed position, and then its parent and the move from there."""
NODE_SIZE = PACKED + 1

# Rows of `Search.rows`:
(
    AT,  # the position in hand
    OTHER,  # one to weigh, or to compare with it
    COSTS,  # of each of its columns
    CONTENTS,  # all the cards of each of its columns
    WITHIN,  # the cards that could move if so many others first went to cells
    COUNTERS,
) = range(6)
# The counters:
(
    STORED,  # nodes
    OPENED,  # nodes whose moves have been queued
    LAYER,
    TAKEN,  # nodes of this layer
    SEED,
) = range(5)


class Method(NamedTuple):
    weights: Ints
    positions: int
    """How many it has room for: under 2**22."""
    width: int = 0
    """Of the beam. With none, the search is best first and drops nothing."""
    noise: int = 0
    """Up to this much is added to each cost, at random."""
    digs: bool = False
    """Whether cards go to cells only as part of the move that needs them out of the way."""

    def sizes(self) -> tuple[int, int, int, int]:
        """The slots of the table and of the ruts, the number of queues, and the length of each."""
        positions, width = self.positions, self.width
        moves = 32 * width + 2_500 if width else min(32 * positions, 3 * positions + 100_000)
        return 5 * positions // 4, positions // 8 + 512, 2 if width else 1, queue.HEADER + moves

    def memory(self) -> int:
        """In bytes."""
        table, ruts, queues, length = self.sizes()
        return 8 * (NODE_SIZE * self.positions + table + ruts + queues * length)


class Search(NamedTuple):
    layout: bytes
    cells: int
    weights: Ints
    width: int
    noise: int
    digs: bool
    footings: Ints
    rows: Ints
    nodes: Ints
    """Every position visited."""
    table: Ints
    """Finds a position among the nodes: some bits of its hash, and its index plus 1."""
    ruts: Ints
    queues: Ints


def new_search(state: State, method: Method) -> Search:
    table, ruts, queues, length = method.sizes()
    return Search(
        layout_of(state),
        len(state.cells),
        method.weights,
        method.width,
        method.noise,
        method.digs,
        np.empty((FOOTINGS, FOOTING_SIZE), np.int64),
        np.empty((COUNTERS + 1, PILES), np.int64),
        np.empty((method.positions, NODE_SIZE), np.int64),
        np.empty(table, np.int64),
        np.empty(ruts, np.int64),
        np.empty((queues, length), np.int64),
    )
