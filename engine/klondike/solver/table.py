"""The set of visited positions: open addressing over their exact keys."""

from engine.compiled.jit import Ints, inlined, kernel
from engine.compiled.table import home_slot, next_slot
from engine.klondike.solver.model import PASS_BITS, SLOTS_SHIFT, WASTE_BITS

_OCCUPIED = -(1 << 63)


@inlined
def _is_no_worse(known: int, key: int, draw: int) -> bool:
    """Of two like positions, whether drawing takes the first to the second, or to a better one."""
    waste, ahead = key & WASTE_BITS, (key & WASTE_BITS) - (known & WASTE_BITS)
    spare_passes = (known & PASS_BITS) - (key & PASS_BITS)
    if spare_passes < 0:
        return False
    if ahead >= 0 and (draw == 1 or ahead % 3 == 0):
        return True
    return waste % 3 == 0 and spare_passes > 0 if key & PASS_BITS else waste == 0


@inlined
def add(table: Ints, key: int, draw: int) -> bool:
    """Add a position, unless it is there, or its like with more of the talon in reach."""
    key |= _OCCUPIED
    # The waste's length and the passes are left out, so that like positions meet in one probe.
    slot = home_slot(table, key >> SLOTS_SHIFT)
    while table[slot]:
        if table[slot] ^ key <= PASS_BITS | WASTE_BITS and _is_no_worse(table[slot], key, draw):
            return False
        slot = next_slot(table, slot)
    table[slot] = key
    return True


@kernel
def copy_into(larger: Ints, table: Ints, draw: int) -> None:
    for slot in range(len(table)):
        if table[slot]:
            add(larger, table[slot], draw)
