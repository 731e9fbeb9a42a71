"""Best-first search, which the hints, the coach and the solver all use. It never draws by itself.

Most moves in Spider can be undone, and a search could spend all its visits on those. So the more
positions of one shape it has met, the later it tries the next.
"""

from engine.cards import KING
from engine.compiled import queue
from engine.compiled.jit import Ints, inlined, kernel, lowest
from engine.compiled.table import add_key, clear, has_key
from engine.spider.solver.model import EMPTY, Record, continues, is_face_down, link_worth, wide
from engine.spider.solver.tree import (
    BLIND,
    BLIND_TO_A_TURN,
    DRAWING,
    LOST_MOVES,
    MOVE_BITS,
    NODES,
    PAR,
    SIGHT,
    SPARE_CELLS,
    STAY,
    Tree,
    can_draw,
    draw,
    is_won,
    line_to,
    new_tree,
    order_matters,
    plant,
    play,
    seen_layout_of,
)
from engine.spider.solver.weights import (
    BARES_JOIN,
    BARES_MOVE,
    CROWD,
    EMPTIES,
    MOVE,
    RUN_OF,
    STRAY,
    TURN,
    Weights,
)
from engine.spider.state import COLUMNS, State

PAUSED, WON, EXHAUSTED, FULL = range(4)
HEADROOM = 1_600
"""How far above the best starting position the queue can tell scores apart."""
LEVEL_BITS = 4
FREE_VISITS = 4
"""To one shape, before it counts as crowded."""


def best_line(state: State, weights: Weights, visits: int) -> list[str]:
    """The line of most worth among those tried, on the seen cards alone. It may be empty.

    A card that the line uncovers counts as turned, but neither moves nor takes a card.
    """
    tree, table = new_tree(visits), weights.table()
    plant(tree, table, seen_layout_of(state), state.draws_left, BLIND)
    start_from(tree, table, 0, STAY)
    explore(tree, table, visits)
    nodes = tree.nodes[: tree.counters[NODES]]
    scores = nodes["worth"] + table[EMPTIES:][nodes["empties"]] + table[MOVE] * nodes["depth"]
    return line_to(tree, int(scores.argmax()))


@inlined
def score_of(weights: Ints, node: Record) -> int:
    return int(node["worth"] + weights[EMPTIES + node["empties"]] + weights[MOVE] * node["depth"])


@kernel
def start_from(tree: Tree, weights: Ints, first: int, move: int) -> None:
    """Makes the search go on from the nodes since `first`: as they are, or after a draw."""
    queue.empty(tree.waiting)
    clear(tree.crowds)
    last, cells = tree.counters[NODES], tree.cells[EMPTY]["under"]
    par = score_of(weights, tree.nodes[first])
    for index in range(first, last):
        par = max(par, score_of(weights, tree.nodes[index]))
    tree.counters[PAR] = par + HEADROOM
    for index in range(first, last):
        node = tree.nodes[index]
        if move == DRAWING:
            if not can_draw(node):
                continue
            draw(tree, weights, index)
            node, tree.cells[EMPTY]["under"] = tree.nodes[last], cells
        _offer(tree, weights, index, move, score_of(weights, node), 0)


@kernel
def explore(tree: Tree, weights: Ints, visits: int) -> int:
    """Adds up to so many nodes. If it answers `WON`, the last of them is the win."""
    cells, nodes, counters = tree.cells, tree.nodes, tree.counters
    goal = counters[NODES] + visits
    while counters[NODES] < goal:
        if not queue.size(tree.waiting):
            return EXHAUSTED
        cells_used = cells[EMPTY]["under"]
        if counters[NODES] + 1 >= len(nodes) or cells_used + SPARE_CELLS // 4 > len(cells):
            return FULL
        entry = queue.pop(tree.waiting)
        place = queue.last_score(tree.waiting)
        index, move = entry >> LEVEL_BITS + MOVE_BITS, entry >> LEVEL_BITS & (1 << MOVE_BITS) - 1
        queued_level, node = entry & (1 << LEVEL_BITS) - 1, nodes[index]
        if move != STAY:
            if move == DRAWING:
                draw(tree, weights, index)
            else:
                play(tree, weights, index, move)
            node = nodes[counters[NODES]]
            if has_key(tree.table, node["key"]):
                cells[EMPTY]["under"] = cells_used
                continue
        crowd = node["shape"] & len(tree.crowds) - 1
        level = _crowding(tree.crowds[crowd])
        if level > queued_level:
            later = weights[CROWD] * (level - queued_level)
            queue.push(tree.waiting, place - later, entry - queued_level + level)
            cells[EMPTY]["under"] = cells_used
            continue
        if move != STAY:
            add_key(tree.table, node["key"])
            index = counters[NODES]
            counters[NODES] += 1
        tree.crowds[crowd] += 1
        _follow(weights, node, move)
        if is_won(node):
            return WON
        if not (node["turns"] and counters[SIGHT] == BLIND_TO_A_TURN):
            _offer_moves(tree, weights, index, level)
    return PAUSED


@inlined
def _follow(weights: Ints, node: Record, move: int) -> None:
    """Notes whether the move gained, and if not, which columns the line is working on."""
    score = score_of(weights, node)
    if move <= DRAWING or score > node["peak"]:
        node["peak"], node["touched"], node["strays"] = score, 0, 0
    else:
        columns = 1 << (move & 15) | 1 << (move >> 4 & 15)
        node["strays"] += node["touched"] != 0 and not node["touched"] & columns
        node["touched"] |= columns


@inlined
def _crowding(visits: int) -> int:
    level = 0
    while visits >= FREE_VISITS << 2 * level:
        level += 1
    return level


@inlined
def _ranks_in(cards: int) -> int:
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & 0xFFFF


@inlined
def _offer(tree: Tree, weights: Ints, index: int, move: int, score: int, level: int) -> None:
    if queue.room(tree.waiting):
        entry = (index << MOVE_BITS | move) << LEVEL_BITS | level
        queue.push(tree.waiting, tree.counters[PAR] - score - weights[CROWD] * level, entry)
    else:
        tree.counters[LOST_MOVES] += 1


@inlined
def _offer_moves(tree: Tree, weights: Ints, index: int, level: int) -> None:
    """Queues every move from a node, by a score that needs no new position."""
    cells, node = tree.cells, tree.nodes[index]
    tops, is_ordered = node["tops"], order_matters(tree, node)
    # Ten bits for each rank say which columns end in it: twos to sevens, and the rest.
    lows = highs = empties = ends = bases = 0
    for column in range(COLUMNS):
        cell = cells[tops[column]]
        low = cell["low"]
        if low:
            ends |= 1 << cell["card"] - cell["size"] + 1
            bases |= 1 << cell["card"]
        if low > 7:
            highs |= 1 << COLUMNS * (low - 8) + column
        elif low > 1:
            lows |= 1 << COLUMNS * (low - 2) + column
        elif tops[column] == EMPTY and (is_ordered or not empties):
            empties |= 1 << column
    base = node["worth"] + weights[MOVE] * (node["depth"] + 1) + weights[STRAY] * node["strays"]
    end_ranks, base_ranks = _ranks_in(ends), _ranks_in(bases)
    working = node["touched"] or -1
    # To move the same cards on is no better than to have moved them there at once.
    is_same_shape = index > 0 and node["shape"] == tree.nodes[node["parent"]]["shape"]
    just_moved = node["move"] >> 4 if is_same_shape else 0
    for source in range(COLUMNS):
        cell = cells[tops[source]]
        under = cells[cell["under"]]
        for size in range(1, cell["size"] + 1):
            rank, targets = cell["low"] + size, empties
            if rank <= KING:
                homes = highs >> COLUMNS * (rank - 8) if rank > 7 else lows >> COLUMNS * (rank - 2)
                targets |= homes & (1 << COLUMNS) - 1
            if not targets or size << 4 | source == just_moved:
                continue
            left, free, crowding = cell["size"] - size, wide(node["empties"]), level
            if left:
                lifted = base + weights[RUN_OF + left] - weights[RUN_OF + cell["size"]]
            else:
                lifted = base + under["worth"] - cell["worth"] + weights[TURN] * is_face_down(under)
                crowding = level if under["knots"] == cell["knots"] else 0
                if under["size"]:
                    high, end = under["card"], under["card"] - under["size"] + 1
                    others = bases & ~(1 << cell["card"])
                    if (ends >> high + 1 | others >> end - 1) & 1:
                        lifted += weights[BARES_JOIN]
                    elif (end_ranks >> under["low"] + under["size"]) & 1 or (
                        base_ranks >> under["low"] - 1 & 1 and under["low"] != rank
                    ):
                        lifted += weights[BARES_MOVE]
                if cell["under"] == EMPTY:
                    free += 1
                    targets &= -1 if is_ordered else ~empties
            card = cell["card"] - left
            while targets:
                target = lowest(targets)
                targets &= targets - 1
                onto = cells[tops[target]]
                score = lifted + weights[EMPTIES + free - (tops[target] == EMPTY)]
                if not working & (1 << source | 1 << target):
                    score += weights[STRAY]
                if continues(onto, card):
                    score += weights[RUN_OF + onto["size"] + size] - weights[RUN_OF + onto["size"]]
                else:
                    score += weights[RUN_OF + size] + link_worth(weights, onto, card)
                _offer(tree, weights, index, size << 8 | target << 4 | source, score, crowding)
