"""The set of visited positions: open addressing over their exact keys."""

from engine.klondike.solver.jit import Ints, inlined, kernel
from engine.klondike.solver.model import WASTE_BITS

_OCCUPIED = 1 << 62


@inlined
def _home_slot(table: Ints, key: int) -> int:
    # The waste's length is left out, so that positions differing only by it meet in one probe.
    mixed = (key >> 5) * 0x2545F4914F6CDD1D
    mixed = (mixed ^ mixed >> 29) * 0x5851F42D4C957F2D
    return ((mixed >> 32 & 0xFFFFFFFF) * len(table)) >> 32


@inlined
def add(table: Ints, key: int) -> bool:
    """Add a position, unless it is there, or its like with more of the pack in reach."""
    key |= _OCCUPIED
    slot = _home_slot(table, key)
    while table[slot]:
        if table[slot] ^ key <= WASTE_BITS:
            known, waste = table[slot] & WASTE_BITS, key & WASTE_BITS
            if waste == 0 or (known <= waste and (waste - known) % 3 == 0):
                return False
        slot = slot + 1 if slot + 1 < len(table) else 0
    table[slot] = key
    return True


@inlined
def clear(table: Ints) -> None:
    for slot in range(len(table)):
        table[slot] = 0


@kernel
def copy_into(larger: Ints, table: Ints) -> None:
    for slot in range(len(table)):
        if table[slot]:
            add(larger, table[slot])
