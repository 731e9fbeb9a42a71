"""Sets of visited positions: open addressing in an array of keys, where 0 marks a free slot."""

from engine.compiled.jit import Ints, inlined


@inlined
def mix(key: int) -> int:
    """Scrambles a key, so that every bit of it reaches the high bits."""
    mixed = key * 0x2545F4914F6CDD1D
    return (mixed ^ mixed >> 29) * 0x5851F42D4C957F2D


@inlined
def home_slot(table: Ints, key: int) -> int:
    """The first slot to try for a key."""
    return ((mix(key) >> 32 & 0xFFFFFFFF) * len(table)) >> 32


@inlined
def next_slot(table: Ints, slot: int) -> int:
    return slot + 1 if slot + 1 < len(table) else 0


@inlined
def add_key(table: Ints, key: int) -> bool:
    """Adds a key other than 0, and says whether it was new. The table must have a free slot."""
    slot = home_slot(table, key)
    while table[slot]:
        if table[slot] == key:
            return False
        slot = next_slot(table, slot)
    table[slot] = key
    return True


@inlined
def clear(table: Ints) -> None:
    for slot in range(len(table)):
        table[slot] = 0


@inlined
def has_key(table: Ints, key: int) -> bool:
    slot = home_slot(table, key)
    while table[slot] and table[slot] != key:
        slot = next_slot(table, slot)
    return bool(table[slot])
