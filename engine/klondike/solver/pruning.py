"""Which of the legal moves are worth trying. A win, if there is one, survives every rule here."""

from engine.compiled.jit import Ints, count, inlined, lowest
from engine.klondike.solver.masks import (
    classes,
    foundation_tops,
    next_to_rise,
    safe,
    successors,
    twins,
)
from engine.klondike.solver.model import (
    CARD,
    DRAW_SIZE,
    PASS_BITS,
    RISE,
    WASTE_BITS,
    Position,
    index_in_talon,
    is_all_in_reach,
    legal,
    uncovered,
)


@inlined
def forced_rises(deal: Ints, at: Position, rising: int) -> int:
    """Those of the cards able to rise that lose nothing by it."""
    cards = rising & safe(at.home)
    if is_all_in_reach(deal, at):
        return cards
    from_talon, cards = cards & at.talon, cards & at.shown
    waste, size = at.key & WASTE_BITS, count(at.talon)
    if deal[DRAW_SIZE] == 1:
        # The waste's top card or the next one: no other is passed on the way.
        indexes = 3 << waste
    else:
        # Taking any card but the last would regroup the threes.
        indexes = 1 << size if waste == (size if at.key & PASS_BITS else 0) else 0
    while from_talon and indexes:
        card = lowest(from_talon)
        from_talon &= from_talon - 1
        cards |= (indexes >> index_in_talon(deal, at, card) & 1) << card
    return cards


@inlined
def _needed_now(at: Position, to_column: int) -> int:
    """Draw 1: a talon card is always in reach, so it waits there until the next move needs it."""
    tops = foundation_tops(at.home) & ~safe(at.home)
    wanted = classes(at.bases | at.talon | tops) << 4 | twins(at.shown & next_to_rise(at.home))
    return to_column & (~at.talon | wanted & ~uncovered(at))


@inlined
def worth_trying(deal: Ints, at: Position) -> tuple[int, int]:
    to_column, rising = legal(deal, at)
    forced = forced_rises(deal, at, rising)
    if forced:
        return 0, forced & -forced
    to_column &= ~(at.home & safe(at.home))
    if is_all_in_reach(deal, at):
        to_column = _needed_now(at, to_column)
    return to_column, rising


@inlined
def follow_ups(deal: Ints, before: Position, move: int, at: Position) -> tuple[bool, int, int]:
    """Whether the move only prepared another, and if so the moves that make use of it."""
    bit = 1 << (move & CARD)
    if not is_all_in_reach(deal, at) or not before.talon & bit:
        return False, 0, 0
    to_column, rising = legal(deal, at)
    if not move & RISE:
        to_column &= classes(bit) >> 4 & ~(at.home & safe(at.home))
        return True, _needed_now(at, to_column), rising & twins(bit) & at.shown
    if bit & safe(before.home) or successors(bit) & at.shown & ~rising:
        # A covered successor may need a second preparation, to uncover it.
        return False, 0, 0
    return True, 0, rising & successors(bit)
