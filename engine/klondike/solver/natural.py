"""The order in which a good player would try the moves, judging by the seen cards alone."""

from engine.compiled.jit import Ints, inlined, lowest
from engine.klondike.solver.masks import classes, safe
from engine.klondike.solver.model import BENEATH, RISE, Position, uncovered

NO_CARD = -1


@inlined
def most_covering(deal: Ints, cards: int) -> int:
    """Of these column bases, the one with most cards hidden beneath it, if any has one."""
    best, most = NO_CARD, 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        hidden, beneath = 0, deal[BENEATH + card]
        while beneath:
            hidden, beneath = hidden + 1, deal[BENEATH + lowest(beneath)]
        if hidden > most:
            best, most = card, hidden
    return best


@inlined
def _highest(cards: int) -> int:
    while cards & cards - 1:
        cards &= cards - 1
    return lowest(cards)


@inlined
def natural_move(deal: Ints, at: Position, to_column: int, rising: int) -> int:
    """The first of these moves to try. There must be one."""
    card = most_covering(deal, (to_column | rising) & at.bases)
    if card != NO_CARD:
        return card if to_column >> card & 1 else card + RISE
    if rising & at.talon & safe(at.home):
        return lowest(rising & at.talon & safe(at.home)) + RISE
    # Talon cards that make a spot for a column's base: at once, or with one more talon card.
    new_spots = to_column & at.talon & ~uncovered(at)
    wanted = classes(at.bases) << 4
    for cards in (
        new_spots & wanted,
        new_spots & (wanted & classes(at.talon)) << 4,
        to_column & at.bases,
    ):
        if cards:
            return lowest(cards)
    if to_column & at.talon:
        return _highest(to_column & at.talon)
    if rising & at.talon:
        return lowest(rising & at.talon) + RISE
    return _highest(rising) + RISE if rising else lowest(to_column)
