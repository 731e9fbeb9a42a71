"""Proving positions lost by failing to win an easier game.

In the easier game a talon card may return to the talon, and the cards already dug out may be laid
afresh before every move. All that remains of a position is how far each column has been dug, so
there are at most 40,320, and their verdicts are kept for the whole solve. Any real win is also a
win of this game.
"""

from engine.compiled.jit import Bytes, Ints, count, inlined, lowest, shared
from engine.klondike.solver.masks import ALL, FIRST_TWINS, KINGS, classes, twins, with_higher
from engine.klondike.solver.model import (
    BENEATH,
    DIG,
    DUG_BITS,
    DUG_SHIFT,
    FIRST_TALON,
    Position,
    hidden,
)

UNTRIED, ALIVE, DEAD = 0, 1, 2
TRAIL_SIZE = 4 * 30


@inlined
def _can_lay_out(dealt: int, bases: int, talon: int, free_columns: int) -> bool:
    """Whether every card out of the dealt piles has a spot: home, the talon, or a column."""
    loose = ALL & ~dealt
    grounded = with_higher(dealt)
    # Classes that must have at least one, and two, of their loose cards in the columns.
    one = two = 0
    no_base, not_both_bases = ~classes(bases), ~(bases & twins(bases))
    while True:
        needy = loose & grounded & ~talon
        more_two = needy & twins(needy) | two << 4 & no_base & ALL
        more_one = classes(needy) | (one << 4 & no_base | two << 4 & not_both_bases) & ALL
        if more_one == one and more_two == two:
            break
        one, two = more_one, more_two
        if one & dealt & twins(dealt) or two & dealt:
            return False
        # A card that has to be in a column keeps the rest of its suit off the foundation.
        grounded |= with_higher(two | one & twins(dealt))
    return count(one & KINGS & FIRST_TWINS) + count(two & KINGS & FIRST_TWINS) <= free_columns


@shared
def _explore(deal: Ints, verdicts: Bytes, trail: Ints, dealt: int, bases: int, dug: int) -> None:
    untried, top = bases, 0
    while dealt != bases and verdicts[dug] != ALIVE:
        if not untried:
            verdicts[dug] = DEAD
            if not top:
                return
            top -= 4
            dealt, bases, dug, untried = trail[top], trail[top + 1], trail[top + 2], trail[top + 3]
            continue
        card = lowest(untried)
        bit = 1 << card
        untried ^= bit
        deeper = dug + deal[DIG + card]
        if verdicts[deeper] == DEAD:
            continue
        if not _can_lay_out(dealt ^ bit, bases ^ bit, deal[FIRST_TALON], 7 - count(bases)):
            continue
        trail[top], trail[top + 1], trail[top + 2], trail[top + 3] = dealt, bases, dug, untried
        top += 4
        turned = deal[BENEATH + card]
        dealt, bases, dug = dealt ^ bit, bases ^ bit | turned, deeper
        if turned & KINGS and not deal[BENEATH + lowest(turned)]:
            dealt, bases = dealt ^ turned, bases ^ turned
        untried = bases
    verdicts[dug] = ALIVE
    for step in range(0, top, 4):
        verdicts[trail[step + 2]] = ALIVE


@inlined
def is_deadlocked(deal: Ints, verdicts: Bytes, trail: Ints, at: Position) -> bool:
    dug = at.key >> DUG_SHIFT & DUG_BITS
    if verdicts[dug] == UNTRIED:
        _explore(deal, verdicts, trail, hidden(at) | at.bases, at.bases, dug)
    return bool(verdicts[dug] == DEAD)
