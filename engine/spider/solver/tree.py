"""The positions that a search has met, each with the move that led to it."""

from typing import NamedTuple

import numpy as np

from engine.cards import KING
from engine.compiled import queue
from engine.compiled.jit import Ints, inlined, kernel, shared
from engine.compiled.table import add_key, clear, mix
from engine.spider.notation import DRAW, Move
from engine.spider.solver.model import (
    CELL,
    EMPTY,
    Records,
    code,
    is_face_down,
    turned,
    with_face_down,
    with_run,
    without,
)
from engine.spider.solver.weights import RUN_OF, TURN
from engine.spider.state import COLUMNS, State

NODE = np.dtype(
    [
        ("key", np.int64),
        ("tops", np.int32, COLUMNS),
        ("parent", np.int32),
        ("worth", np.int32),  # Less that of its empty columns and of the moves on the way.
        ("shape", np.uint16),  # Shared by positions that differ by moves that can be undone.
        ("move", np.int16),
        ("depth", np.int16),
        ("cards", np.int8),  # On the table.
        ("draws", np.int8),  # Left.
        ("finished", np.int8),  # Since the root.
        ("turns", np.int8),  # Face-down cards that lie uncovered, which only a blind search leaves.
        ("empties", np.int8),
    ],
    align=True,
)
# A move is its source, its target and its size, in four bits each. These two have no size.
STAY, DRAWING = 0, 1
MOVE_BITS = 12

KNOWING, BLIND, BLIND_TO_A_TURN = range(3)
"""What a search does with a face-down card that it uncovers: turns it, leaves it, or stops."""

NODES, SIGHT, PAR, LOST_MOVES = range(4)

FACE_DOWN = 64
"""Added to a card in a layout, where a 0 ends each column and the stock comes last."""
CELLS_A_NODE = 4
SPARE_CELLS = 256
MOVES_A_NODE = 12


class Tree(NamedTuple):
    cells: Records
    nodes: Records
    table: Ints
    """The keys of the nodes."""
    waiting: Ints
    """A queue of the moves that are still to be tried."""
    crowds: Ints
    """How many nodes have each shape."""
    stock: Ints
    """A row for each draw, the last one first."""
    counters: Ints


def new_tree(nodes: int) -> Tree:
    return Tree(
        np.empty(CELLS_A_NODE * nodes + SPARE_CELLS, CELL),
        np.empty(nodes + 1, NODE),
        np.empty(2 * nodes + 2, np.int64),
        np.empty(queue.HEADER + MOVES_A_NODE * nodes + 1024, np.int64),
        np.empty(min(1 << 14, 1 << nodes.bit_length()), np.int64),
        np.zeros((5, COLUMNS), np.int64),
        np.zeros(4, np.int64),
    )


def size_of(nodes: int) -> int:
    """About how many bytes a tree takes."""
    return nodes * (CELLS_A_NODE * CELL.itemsize + NODE.itemsize + 8 * (2 + MOVES_A_NODE))


def layout_of(state: State) -> Ints:
    layout: list[int] = []
    for cards, hidden in state.columns:
        layout += [code(card) + FACE_DOWN * (at < hidden) for at, card in enumerate(cards)] + [0]
    return np.array(layout + [code(card) for card in state.stock], np.int64)


def seen_layout_of(state: State) -> Ints:
    """A layout that holds no unseen card."""
    layout: list[int] = []
    for column in state.columns:
        layout += [*[FACE_DOWN] * column.hidden, *map(code, column.face_up), 0]
    return np.array(layout + [0] * len(state.stock), np.int64)


def line_to(tree: Tree, node: int) -> list[str]:
    moves = []
    while node:
        moves.append(move_text(int(tree.nodes["move"][node])))
        node = tree.nodes["parent"][node]
    return moves[::-1]


def move_text(move: int) -> str:
    return DRAW if move == DRAWING else str(Move(move & 15, move >> 8, move >> 4 & 15))


@kernel
def plant(tree: Tree, weights: Ints, layout: Ints, sight: int) -> None:
    """Starts the tree afresh, with the position of a layout as node 0."""
    cells, root = tree.cells, tree.nodes[0]
    floor = cells[EMPTY]
    floor["key"] = floor["under"] = floor["worth"] = floor["card"] = floor["size"] = 0
    floor["low"] = floor["hidden"] = floor["runs"] = floor["knots"] = 0
    at = 0
    for column in range(COLUMNS):
        top = np.int64(EMPTY)
        while layout[at]:
            if layout[at] >= FACE_DOWN:
                top = with_face_down(cells, weights, top, layout[at] - FACE_DOWN, column)
            else:
                top = with_run(cells, weights, top, layout[at], np.int64(1))
            at += 1
        root["tops"][column] = top
        at += 1
    root["cards"], root["draws"] = at - COLUMNS, (len(layout) - at) // COLUMNS
    for card in range(len(layout) - at):
        tree.stock[root["draws"] - 1 - card // COLUMNS, card % COLUMNS] = layout[at + card]
    root["finished"] = 0
    tree.counters[SIGHT] = sight
    restart(tree, weights)


@shared
def restart(tree: Tree, weights: Ints) -> None:
    """Forgets every node but the root."""
    root = tree.nodes[0]
    root["parent"] = root["move"] = root["depth"] = 0
    sum_up(tree, weights, root)
    clear(tree.table)
    add_key(tree.table, root["key"])
    queue.set_up(tree.waiting)
    tree.counters[NODES], tree.counters[LOST_MOVES] = 1, 0


@inlined
def can_draw(node: Records) -> bool:
    is_open = node["empties"] == 0 or node["cards"] < COLUMNS
    return bool(node["draws"] > 0 and is_open)


@inlined
def is_won(node: Records) -> bool:
    return bool(node["cards"] == 0 and node["draws"] == 0)


@inlined
def order_matters(tree: Tree, node: Records) -> bool:
    """Whether two columns differ by their place, as they do if the cards to come are known."""
    return bool(tree.counters[SIGHT] == KNOWING and node["draws"] > 0)


@shared
def play(tree: Tree, weights: Ints, parent: int, move: int) -> None:
    """Writes the position after a move in the first free node, which stays free."""
    cells, before, node = tree.cells, tree.nodes[parent], tree.nodes[tree.counters[NODES]]
    tops = node["tops"]
    for column in range(COLUMNS):
        tops[column] = before["tops"][column]
    node["parent"], node["move"], node["depth"] = parent, move, before["depth"] + 1
    node["cards"], node["draws"] = before["cards"], before["draws"]
    node["finished"] = before["finished"]
    first, last, card, size = 0, COLUMNS, 0, 1
    if move == DRAWING:
        node["cards"] += COLUMNS
        node["draws"] -= 1
    else:
        source, first, size = move & 15, move >> 4 & 15, move >> 8
        last, card = first + 1, cells[tops[source]]["card"] - cells[tops[source]]["size"] + size
        tops[source] = _shown(tree, weights, without(cells, weights, np.int64(tops[source]), size))
    for column in range(first, last):
        if move == DRAWING:
            card = tree.stock[node["draws"], column]
        top = with_run(cells, weights, np.int64(tops[column]), card, size)
        if cells[top]["size"] == KING:
            top = _shown(tree, weights, np.int64(cells[top]["under"]))
            node["finished"] += 1
            node["cards"] -= KING
        tops[column] = top
    sum_up(tree, weights, node)


@inlined
def _shown(tree: Tree, weights: Ints, top: int) -> int:
    return turned(tree.cells, weights, top) if tree.counters[SIGHT] == KNOWING else top


@inlined
def sum_up(tree: Tree, weights: Ints, node: Records) -> None:
    """Works out what follows from a node's columns."""
    key, shape, worth = np.int64(node["draws"]), np.int64(node["finished"]), 0
    turns = empties = 0
    order = 2 if order_matters(tree, node) else 0
    for column in range(COLUMNS):
        top = node["tops"][column]
        cell = tree.cells[top]
        key += (cell["key"] ^ cell["key"] >> 31) * (1 + order * column * 0x9E3779B97F4A7C1)
        shape = 37 * shape + cell["knots"]
        worth += cell["worth"]
        turns += is_face_down(cell)
        empties += top == EMPTY
    node["key"], node["shape"] = key or 1, mix(shape) >> 40 & len(tree.crowds) - 1
    node["worth"] = worth + turns * weights[TURN] + node["finished"] * weights[RUN_OF + KING]
    node["turns"], node["empties"] = turns, empties
