"""The compiled steps of the search for fewest moves.

An entry is two words. The first is a position, with the fewest moves that reach it in its top
byte. The second marks its *movers*: the pegs that can go on without starting another move. Any
dearer way to the position is no better than starting a move there, so this loses nothing, and
chains are followed a jump at a time.

A backward search takes jumps back. Its `flip` is the full board, and a forward one's is 0.
"""

import numpy as np

from engine.pegs.solver.beam import border
from engine.pegs.solver.bits import Ints, Shorts, compiled, look_up, scatter
from engine.pegs.solver.expansion import MAX_JUMPS, expand

MOVES_SHIFT = 56
PEGS = (1 << MOVES_SHIFT) - 1
NO_LINE = 99
"""More moves than any line has."""
ONLY_GOES_ON = 2 << MOVES_SHIFT
"""Among the movers: the position is kept to finish its chain, and starts no other move."""
_FAVOURED = 1 << MOVES_SHIFT
"""Among the movers: the position lies on a line as short as the best, so every beam keeps it."""


@compiled
def _slot(table: Ints, pegs: int) -> int:
    slot = scatter(pegs, len(table))
    while table[slot, 0] != 0 and table[slot, 0] & PEGS != pegs:
        slot = slot + 1 if slot + 1 < len(table) else 0
    return slot


@compiled
def grow(
    parents: Ints,
    flip: int,
    full: int,
    strides: Ints,
    spares: Shorts,
    costs: Shorts,
    symmetries: Ints,
    limit: int,
    table: Ints,
    room: int,
) -> int:
    """Put in the hash table the children of under `limit` moves, each as its least image.

    Returns the room that is left, or -1 if it ran out.
    """
    parent, children = np.empty(1, np.int64), np.empty(MAX_JUMPS, np.int64)
    for index in range(len(parents)):
        if room < MAX_JUMPS:
            return -1
        parent[0] = parents[index, 0] & PEGS ^ flip
        _, count = expand(parent, full, strides, spares, costs, children)
        for number in range(count):
            changed = children[number] ^ parent[0]
            landing = changed & children[number]
            upper = changed & (changed - 1)
            origin = upper & (upper - 1) if changed ^ upper == landing else changed ^ upper
            tail, head = (landing, origin) if flip else (origin, landing)
            moves = (parents[index, 0] >> MOVES_SHIFT) + (parents[index, 1] & tail == 0)
            if moves >= limit or parents[index, 1] & (ONLY_GOES_ON | tail) == ONLY_GOES_ON:
                continue
            child = children[number] ^ flip
            pegs, movers = child, head
            for turn in range(len(symmetries)):
                image = mover = 0
                for column in range(7):
                    image += symmetries[turn, column, child >> 8 * column & 127]
                if image <= pegs:
                    for column in range(7):
                        mover += symmetries[turn, column, head >> 8 * column & 127]
                    pegs, movers = image, mover | (movers if image == pegs else 0)
            slot = _slot(table, pegs)
            entry, held = pegs | moves << MOVES_SHIFT, table[slot, 0]
            room -= held == 0
            if held == 0 or entry < held:
                table[slot, 0], table[slot, 1] = entry, movers
            elif entry == held:
                table[slot, 1] |= movers
    return room


@compiled
def meet(table: Ints, others: Ints, favoured: int) -> tuple[int, int, int]:
    """Join the table to the same layer of a search from the other end.

    Returns the fewest moves of a whole line, its slot in the table and its index in `others`.
    Marks the entries on lines of at most `favoured` moves.
    """
    best = (NO_LINE, 0, 0)
    for index in range(len(others)):
        slot = _slot(table, others[index, 0] & PEGS)
        if table[slot, 0]:
            moves = (table[slot, 0] >> MOVES_SHIFT) + (others[index, 0] >> MOVES_SHIFT)
            moves -= table[slot, 1] & others[index, 1] != 0
            if moves <= favoured:
                table[slot, 1] |= _FAVOURED
            if moves < best[0]:
                best = (moves, slot, index)
    return best


@compiled
def rank(
    entries: Ints,
    flip: int,
    full: int,
    strides: Ints,
    aim: int,
    regions: Ints,
    remoteness: Ints,
    weights: Ints,
    limit: int,
    ranks: Ints,
) -> int:
    """Move to the front the entries that may yet end in under `limit` moves, and rank them.

    Returns how many there are. `aim` holds every peg that the far end may have.
    """
    size = 0
    for index in range(len(entries)):
        entry = entries[index, 0]
        if entry == 0:
            continue
        pegs, moves, marks = entry & PEGS, entry >> MOVES_SHIFT, entries[index, 1]
        able, empty = 0, full ^ pegs
        over, beyond = (empty, empty) if flip else (pegs, empty)
        for stride in strides:
            able |= over >> stride & beyond >> 2 * stride | over << stride & beyond << 2 * stride
        movers = marks & able & PEGS
        earlier, later = (aim, pegs) if flip else (pegs, aim)
        owed, untouched = 0, earlier
        for region in regions:
            counts = (untouched & region == region) & (later & region != region)
            owed += counts
            untouched ^= region * counts
        # The move under way may be the one that some region is owed.
        owed -= (movers if flip else movers & (earlier ^ untouched)) != 0 and owed > 0
        if moves + max(owed, int(movers == 0)) >= limit:
            continue
        score = (
            weights[0] * moves
            + weights[1] * owed
            + weights[2] * (movers == 0)
            + weights[3] * border(pegs ^ aim, full)
            + weights[4] * look_up(remoteness, pegs ^ aim)
        )
        entries[size, 0], entries[size, 1] = entry, movers
        ranks[size] = (0 if marks & _FAVOURED else score << 8) + scatter(pegs + weights[5], 256)
        size += 1
    return size
