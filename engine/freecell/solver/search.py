"""The one compiled search: best first over every move, or as a beam of a given width.

A queue holds moves not yet made, by the cost of the position that each leads to. Best first keeps
one queue, so it has seen everything when that runs out. A beam has a queue for this layer and one
for the next. A card that goes up stays in its layer, as every win has the same number of those.
"""

from engine.compiled import queue
from engine.compiled.jit import Ints, inlined, kernel
from engine.compiled.table import clear, home_slot, mix, next_slot
from engine.contract import Budget
from engine.freecell.solver.cost import weigh_footings
from engine.freecell.solver.model import (
    ALL,
    CELLS,
    COLUMNS,
    HOME,
    MOVE_BITS,
    is_same,
    lay_out,
    pack,
    parts_of,
    play,
    send_up,
    unload,
    unpack,
)
from engine.freecell.solver.moves import MOST_MOVES, offer_moves
from engine.freecell.solver.tables import (
    AT,
    COUNTERS,
    LAYER,
    OPENED,
    ORIGIN,
    OTHER,
    SEED,
    STORED,
    TAKEN,
    Search,
)

PAUSED, WON, EXHAUSTED, FULL = range(4)
SLICE = 10_000
_INDEX = (1 << 24) - 1

Path = list[tuple[int | None, list[int]]]
"""Each move, None for the start, with the position after it."""


@inlined
def _store(search: Search, origin: int) -> bool:
    """Adds the position in hand to the nodes, unless it is there."""
    at, other, table = search.rows[AT], search.rows[OTHER], search.table
    key = at[CELLS]
    for pile in range(COLUMNS):
        key += mix(at[pile]) >> 7
    slot, mark = home_slot(table, key), key & ~_INDEX
    while table[slot]:
        if table[slot] & ~_INDEX == mark:
            unpack(search.nodes[(table[slot] & _INDEX) - 1], other)
            if is_same(at, other):
                return False
        slot = next_slot(table, slot)
    index = search.rows[COUNTERS, STORED]
    pack(at, search.nodes[index])
    search.nodes[index, ORIGIN] = origin
    search.rows[COUNTERS, STORED] = index + 1
    table[slot] = mark | index + 1
    return True


@inlined
def _begin(search: Search, seed: int) -> None:
    at, counters = search.rows[AT], search.rows[COUNTERS]
    lay_out(search.layout, search.footings, at)
    weigh_footings(search.weights, search.layout, search.footings)
    send_up(search.footings, at, not search.width)
    clear(search.table)
    clear(search.ruts)
    clear(counters)
    counters[SEED] = mix(seed) >> 33 & 0x7FFFFFFF
    for index in range(len(search.queues)):
        queue.set_up(search.queues[index])
    _store(search, 0)


@kernel
def _advance(search: Search, seed: int, moves: int) -> int:
    """Begins the search if given a seed other than 0, and tries up to so many more moves."""
    if seed:
        _begin(search, seed)
    at, counters, last = search.rows[AT], search.rows[COUNTERS], len(search.queues) - 1
    for _ in range(moves):
        this_layer = search.queues[counters[LAYER] & last]
        next_layer = search.queues[~counters[LAYER] & last]
        if counters[OPENED] < counters[STORED]:
            if at[HOME] == ALL:
                return WON
            has_room = min(queue.room(this_layer), queue.room(next_layer)) >= MOST_MOVES
            if counters[STORED] == len(search.nodes) or not (has_room or search.width):
                return FULL
            if has_room:
                offer_moves(search, counters[OPENED], this_layer, next_layer)
            counters[OPENED] += 1
        if not queue.size(this_layer):
            if not queue.size(next_layer):
                return EXHAUSTED
            counters[LAYER] += 1
            counters[TAKEN] = 0
            continue
        origin = queue.pop(this_layer)
        # Cards that go up get a larger share, or the narrowest beam could send up none.
        share = search.width * (3 if parts_of(origin)[2] == HOME else 1)
        if share and counters[TAKEN] >= share:
            queue.empty(this_layer)
            continue
        unpack(search.nodes[origin >> MOVE_BITS], at)
        play(search.footings, at, origin, not search.width)
        if search.digs:
            unload(at)
        counters[TAKEN] += _store(search, origin)
    return PAUSED


def run(search: Search, budget: Budget, seed: int = 1) -> int:
    """Searches from the start. It answers `PAUSED` only if the budget ends first."""
    status, counted = PAUSED, 0
    while status == PAUSED and not budget.spent():
        status = _advance(search, 0 if counted else seed, SLICE)
        stored = search.rows.item(COUNTERS, STORED)
        budget.visits += stored - counted
        counted = stored
    return status


@kernel
def _unpack(node: Ints, at: Ints) -> None:
    unpack(node, at)


def path_of(search: Search) -> Path:
    """The way to the last position visited."""
    path: Path = []
    index, at = search.rows.item(COUNTERS, STORED) - 1, search.rows[OTHER]
    while True:
        origin = search.nodes.item(index, ORIGIN)
        _unpack(search.nodes[index], at)
        path.append((origin & (1 << MOVE_BITS) - 1 if index else None, at.tolist()))
        if not index:
            return path[::-1]
        index = origin >> MOVE_BITS
