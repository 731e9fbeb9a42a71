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
    Record,
    Records,
    code,
    is_face_down,
    turned,
    wide,
    with_face_down,
    with_run,
    without,
)
from engine.spider.solver.weights import RUN_OF, TURN
from engine.spider.state import COLUMNS, RUNS, State

NODE = np.dtype(
    [
        ("key", np.int64),
        ("tops", np.int32, COLUMNS),
        ("parent", np.int32),
        ("worth", np.int16),  # Less that of its empty columns and of the moves on the way.
        ("shape", np.uint16),  # Shared by positions that differ by moves that can be undone.
        ("move", np.int16),
        ("depth", np.int16),
        ("peak", np.int16),  # The score at the line's last gain.
        ("touched", np.int16),  # A bit for each column that has changed since.
        ("strays", np.int8),  # Moves since then that touched only other columns.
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
LONGEST_LAYOUT = RUNS * KING + COLUMNS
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


@shared
def lay_out(tree: Tree, index: int, room: Ints) -> int:
    """Writes a node's layout at the end of `room`, and returns where it starts.

    Any card that the node has uncovered is turned over.
    """
    node, at = tree.nodes[index], len(room)
    for row in range(node["draws"]):
        for column in range(COLUMNS - 1, -1, -1):
            at -= 1
            room[at] = tree.stock[row, column]
    for column in range(COLUMNS - 1, -1, -1):
        top = cell = node["tops"][column]
        at -= 1
        room[at] = 0
        while cell:
            card, size = tree.cells[cell]["card"], tree.cells[cell]["size"]
            for step in range(max(size, 1) - 1, -1, -1):
                at -= 1
                room[at] = card - step + (0 if size or cell == top else FACE_DOWN)
            cell = tree.cells[cell]["under"]
    return at


def line_to(tree: Tree, node: int) -> list[str]:
    moves = []
    while node:
        moves.append(move_text(int(tree.nodes["move"][node])))
        node = tree.nodes["parent"][node]
    return moves[::-1]


def move_text(move: int) -> str:
    return DRAW if move == DRAWING else str(Move(move & 15, move >> 8, move >> 4 & 15))


@kernel
def plant(tree: Tree, weights: Ints, layout: Ints, draws: int, sight: int) -> None:
    """Starts the tree afresh, with the position of a layout as node 0."""
    cells, root = tree.cells, tree.nodes[0]
    floor = cells[EMPTY]
    floor["key"] = floor["under"] = floor["worth"] = floor["card"] = floor["size"] = 0
    floor["low"] = floor["hidden"] = floor["knots"] = 0
    tree.counters[SIGHT] = sight
    root["parent"] = root["move"] = root["depth"] = root["finished"] = 0
    root["draws"], root["cards"] = draws, len(layout) - COLUMNS * (draws + 1)
    _clear_table(weights, root)
    at = 0
    for column in range(COLUMNS):
        top = wide(EMPTY)
        while layout[at]:
            if layout[at] >= FACE_DOWN:
                top = with_face_down(cells, weights, top, layout[at] - FACE_DOWN, column)
            else:
                top = with_run(cells, weights, top, layout[at], wide(1))
            at += 1
        _set_top(tree, weights, root, column, top)
        at += 1
    for card in range(COLUMNS * draws):
        tree.stock[draws - 1 - card // COLUMNS, card % COLUMNS] = layout[at + card]
    clear(tree.table)
    add_key(tree.table, root["key"])
    queue.set_up(tree.waiting)
    tree.counters[NODES], tree.counters[LOST_MOVES] = 1, 0


@inlined
def can_draw(node: Record) -> bool:
    is_open = node["empties"] == 0 or node["cards"] < COLUMNS
    return bool(node["draws"] > 0 and is_open)


@inlined
def is_won(node: Record) -> bool:
    return bool(node["cards"] == 0 and node["draws"] == 0)


@inlined
def order_matters(tree: Tree, node: Record) -> bool:
    """Whether two columns differ by their place, as they do if the cards to come are known."""
    return bool(tree.counters[SIGHT] == KNOWING and node["draws"] > 0)


@inlined
def play(tree: Tree, weights: Ints, parent: int, move: int) -> None:
    """Writes the position after a move of cards in the first free node, which stays free."""
    cells, node = tree.cells, _child(tree, parent, move)
    source, target, size = move & 15, move >> 4 & 15, move >> 8
    top = wide(node["tops"][source])
    card = cells[top]["card"] - cells[top]["size"] + size
    _set_top(tree, weights, node, source, without(cells, weights, top, size))
    top = with_run(cells, weights, wide(node["tops"][target]), card, size)
    _set_top(tree, weights, node, target, top)


@shared
def draw(tree: Tree, weights: Ints, parent: int) -> None:
    """Like `play`, for a draw."""
    node, before = _child(tree, parent, DRAWING), tree.nodes[parent]
    node["cards"] += COLUMNS
    node["draws"] -= 1
    _clear_table(weights, node)
    for column in range(COLUMNS):
        card = tree.stock[node["draws"], column]
        top = with_run(tree.cells, weights, wide(before["tops"][column]), card, wide(1))
        _set_top(tree, weights, node, column, top)


@inlined
def show_next(tree: Tree, weights: Ints, end: int) -> int:
    """The node at which a plan shows a card: its end or, if that turns none, the draw after it."""
    if tree.nodes[end]["turns"] or not can_draw(tree.nodes[end]):
        return end
    draw(tree, weights, end)
    return int(tree.counters[NODES])


@inlined
def _child(tree: Tree, parent: int, move: int) -> Record:
    tree.nodes[tree.counters[NODES]] = tree.nodes[parent]
    node = tree.nodes[tree.counters[NODES]]
    node["parent"], node["move"] = parent, move
    node["depth"] += 1
    return node


@inlined
def _clear_table(weights: Ints, node: Record) -> None:
    for column in range(COLUMNS):
        node["tops"][column] = EMPTY
    node["key"], node["shape"] = 1 + node["draws"], node["finished"]
    node["worth"] = node["finished"] * weights[RUN_OF + KING]
    node["turns"], node["empties"] = 0, COLUMNS


@inlined
def _set_top(tree: Tree, weights: Ints, node: Record, column: int, top: int) -> None:
    """Replaces a column, less any finished run, and brings the node's totals up to date."""
    cells = tree.cells
    if cells[top]["size"] == KING:
        top = wide(cells[top]["under"])
        node["finished"] += 1
        node["shape"] += 1
        node["cards"] -= KING
        node["worth"] += weights[RUN_OF + KING]
    if tree.counters[SIGHT] == KNOWING:
        top = turned(cells, weights, top)
    old, new, salt = cells[node["tops"][column]], cells[top], mix(column + 1) | 1
    turns = wide(is_face_down(new)) - wide(is_face_down(old))
    node["key"] += (new["key"] - old["key"]) * (salt if order_matters(tree, node) else 1)
    node["shape"] += (new["knots"] - old["knots"]) * (salt >> 48)
    node["worth"] += new["worth"] - old["worth"] + turns * weights[TURN]
    node["turns"] += turns
    node["empties"] += wide(top == EMPTY) - wide(node["tops"][column] == EMPTY)
    node["tops"][column] = top
