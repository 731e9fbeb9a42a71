"""From one layer of positions to the next: every jump, less the lost and the repeated."""

import numpy as np

from engine.pegs.solver.bits import Ints, Shorts, compiled, count_bits, look_up, scatter

LANES = 64
"""How many pagodas test each jump, side by side in vector registers."""
MAX_JUMPS = 256
"""More than any position has."""


@compiled
def expand(
    parents: Ints, full: int, strides: Ints, spares: Shorts, costs: Shorts, children: Ints
) -> tuple[int, int]:
    """Write the children that no pagoda rejects, as far as they fit.

    Returns how many parents were done and how many children were written. `spares` and `costs`
    are a sieve's tables.
    """
    spare = np.empty(LANES, np.int16)
    count = 0
    for done in range(len(parents)):
        if count + MAX_JUMPS > len(children):
            return done, count
        pegs = parents[done]
        empty = full ^ pegs
        for lane in range(LANES):
            spare[lane] = (
                spares[0, pegs & 127, lane]
                + spares[1, pegs >> 8 & 127, lane]
                + spares[2, pegs >> 16 & 127, lane]
                + spares[3, pegs >> 24 & 127, lane]
                + spares[4, pegs >> 32 & 127, lane]
                + spares[5, pegs >> 40 & 127, lane]
                + spares[6, pegs >> 48 & 127, lane]
            )
        for line in range(len(strides)):
            stride = strides[line]
            trio = 1 | 1 << stride | 1 << 2 * stride
            # Each jump is marked at the lowest of its three bits.
            rising = pegs & pegs >> stride & empty >> 2 * stride
            jumps = rising | empty & pegs >> stride & pegs >> 2 * stride
            while jumps:
                bit = count_bits(~jumps & (jumps - 1))
                jumps &= jumps - 1
                # Unsigned and 16-bit throughout, or the loop over lanes isn't vectorised well.
                slot = np.uint64(128 * line + 2 * bit + (rising >> bit & 1))
                signs = np.int16(0)
                for lane in range(LANES):
                    signs = np.int16(signs | np.int16(spare[lane] - costs[slot, lane]))
                children[count] = pegs ^ trio << bit
                count += int(signs >= 0)
    return len(parents), count


@compiled
def add_new(positions: Ints, table: Ints, layer: Ints, size: int) -> int:
    """Append to `layer[:size]` the positions not yet in its hash table. Returns the new size."""
    slots = len(table)
    for first in range(0, len(positions), 64):
        batch = positions[first : first + 64]
        # Reading a batch's slots without branching lets their cache misses overlap.
        fresh = 0
        for position in batch:
            fresh |= table[scatter(position, slots)] ^ position
        if not fresh:
            continue
        for position in batch:
            slot = scatter(position, slots)
            while table[slot] != 0 and table[slot] != position:
                slot = slot + 1 if slot + 1 < slots else 0
            layer[size] = position
            size += table[slot] == 0
            table[slot] = position
    return size


@compiled
def first_known(positions: Ints, table: Ints) -> int:
    """The first of the positions that is in the hash table, or 0."""
    for position in positions:
        slot = scatter(position, len(table))
        while table[slot] != 0:
            if table[slot] == position:
                return int(position)
            slot = slot + 1 if slot + 1 < len(table) else 0
    return 0


@compiled
def fold(positions: Ints, symmetries: Ints) -> None:
    """Replace each position by the least of its images."""
    for index in range(len(positions)):
        least = positions[index]
        for symmetry in range(len(symmetries)):
            least = min(least, look_up(symmetries[symmetry], positions[index]))
        positions[index] = least
