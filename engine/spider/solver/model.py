"""Columns as the searches hold them: chains of cells that are shared, and never changed.

A cell is a face-up run of one suit, or a face-down card, and names the cell under it. So a
column is the number of its last cell, and a move makes two new cells at most. A card is 16
times its suit, plus its rank.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from engine.cards import KING, RANK, SUIT, Card
from engine.compiled.jit import Ints, inlined
from engine.compiled.table import mix
from engine.spider.solver.weights import BLOCKER, CLEARED, FIRST_KING, RUN_OF, TURN

Record = Any
Records = NDArray[Any]

wide = cast(Callable[[Any], int], np.int64)
"""Makes a field or a constant a plain integer. Else numba compiles a callee once for each type."""

CELL = np.dtype(
    [
        ("key", np.int64),  # Of the column up to here, as are the worth and the last two.
        ("under", np.int32),
        ("worth", np.int32),
        ("card", np.int8),  # The highest of the run.
        ("size", np.int8),  # 0 for a face-down card.
        ("low", np.int8),  # The rank of the run's last card.
        ("hidden", np.int8),
        ("knots", np.int8),  # Cards that, once moved, could never be put back.
    ],
    align=True,
)
EMPTY = 0
"""The cell of an empty column, all zeros but for `under`, which counts the cells in use."""
RANK_BITS = 15


def code(card: Card) -> int:
    return 16 * SUIT[card] + RANK[card]


@inlined
def _new_cell(cells: Records) -> int:
    cells[EMPTY]["under"] += 1
    return wide(cells[EMPTY]["under"])


@inlined
def _keyed(under: Record, what: int) -> int:
    key = mix(under["key"] + what)
    return key ^ key >> 32 & 0xFFFFFFFF


@inlined
def is_face_down(cell: Record) -> bool:
    return bool(cell["size"] == 0 and cell["hidden"] > 0)


@inlined
def continues(cell: Record, card: int) -> bool:
    """Whether the card would join the cell's run."""
    return bool(cell["size"] > 0 and cell["card"] - cell["size"] == card)


@inlined
def link_worth(weights: Ints, under: Record, card: int) -> int:
    """The worth of a card on a cell whose run it doesn't join."""
    rank = card & RANK_BITS
    if under["size"] == 0:
        return int(weights[FIRST_KING]) if rank == KING and under["hidden"] == 0 else 0
    return int(weights[BLOCKER]) if under["low"] < rank else 0


@inlined
def with_face_down(cells: Records, weights: Ints, top: int, card: int, column: int) -> int:
    made = _new_cell(cells)
    cell, under = cells[made], cells[top]
    cell["key"] = _keyed(under, 1024 + column)
    cell["worth"] = under["worth"] - weights[TURN] - (0 if top else weights[CLEARED])
    cell["under"], cell["card"] = top, card
    cell["size"] = cell["low"] = 0
    cell["hidden"], cell["knots"] = under["hidden"] + 1, under["hidden"]
    return made


@inlined
def with_run(cells: Records, weights: Ints, top: int, card: int, size: int) -> int:
    """The column with a run put on it."""
    if continues(cells[top], card):
        card, size, top = cells[top]["card"], size + cells[top]["size"], cells[top]["under"]
    made = _new_cell(cells)
    cell, under, rank = cells[made], cells[top], card & RANK_BITS
    cell["key"] = _keyed(under, 16 * card + size)
    cell["worth"] = under["worth"] + link_worth(weights, under, card) + weights[RUN_OF + size]
    cell["under"], cell["card"], cell["size"], cell["low"] = top, card, size, rank - size + 1
    cell["hidden"] = under["hidden"]
    cell["knots"] = under["knots"] + (top != EMPTY and under["low"] != rank + 1)
    return made


@inlined
def without(cells: Records, weights: Ints, top: int, size: int) -> int:
    """The column less the last cards of its last run. It turns no card."""
    cell = cells[top]
    if size == cell["size"]:
        return wide(cell["under"])
    return with_run(cells, weights, wide(cell["under"]), wide(cell["card"]), cell["size"] - size)


@inlined
def turned(cells: Records, weights: Ints, top: int) -> int:
    """The column with its last card face up."""
    if not is_face_down(cells[top]):
        return top
    return with_run(cells, weights, wide(cells[top]["under"]), wide(cells[top]["card"]), wide(1))
