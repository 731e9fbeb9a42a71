"""The moves that a hint may choose from, and which of them to favour when samples can't tell.

Every option is progress that no hint undoes, with one exception: a card that rises from another
card can come back. `way_back` and `options` between them keep that from looping. In Vegas a rise
is never held back, as it scores, and the hints check the way back instead.
"""

from engine.compiled.jit import Ints, lowest
from engine.klondike.solver.guessing import TURN
from engine.klondike.solver.masks import CARDS, KINGS, indexes, mask_of
from engine.klondike.solver.model import (
    BENEATH,
    CARD,
    RISE,
    Position,
    fitting,
    legal,
    play,
    reachable,
)
from engine.klondike.solver.sampling import Option
from engine.klondike.state import State

# Head starts, which each user scales. Turning a card teaches something that a sample takes as
# known; a move in reach spares the player a pass of the stock. They must be exact in binary.
TURNS_OVER, FOR_EACH_HIDDEN = 5.0, 0.25
LOOKS_FIRST = 4.0
MAKES_ROOM = 3.0
RISES = 1.0
FROM_TALON = 0.0
DRAWS_UNSEEN = -1.5
RISES_AFTER_SHIFT = -2.0


def _useful(deal: Ints, at: Position, seen_talon: int) -> tuple[int, int]:
    """The cards that gain something by going to a column, and those that can rise."""
    to_column, rising = legal(deal, at)
    covering = sum(1 << card for card in indexes(at.bases) if deal[BENEATH + card])
    king_waits = KINGS & ~fitting(at) & (covering | reachable(deal, at, seen_talon))
    to_column &= (at.bases if king_waits else covering) | seen_talon
    return to_column, rising & (at.shown | seen_talon)


def options(state: State, deal: Ints, at: Position) -> list[Option]:
    # On the first pass, any other talon card lies beyond unseen ones.
    in_play = mask_of(state.waste[-1:]) if state.unturned else at.talon
    to_column, rising = _useful(deal, at, in_play)
    reversible = rising & at.shown & ~at.bases
    if to_column and reversible.bit_count() == 1 and not state.unturned and not state.is_vegas:
        after = play(deal, at, lowest(reversible) + RISE)
        # From a dead end `way_back` would return this very card.
        if not any(_useful(deal, after, in_play)):
            rising ^= reversible
    moves = [*indexes(to_column), *(card + RISE for card in indexes(rising))]
    found = [Option(move, _head_start(state, move)) for move in moves]
    return [*found, Option(TURN, DRAWS_UNSEEN)] if state.unturned else found


def looking_first(at: Position, choices: list[Option]) -> list[Option]:
    """While drawing risks nothing, the waste waits until the rest of the stock is known."""
    in_columns = [c for c in choices if c.move != TURN and at.shown >> (c.move & CARD) & 1]
    return [*in_columns, Option(TURN, LOOKS_FIRST)]


def way_back(deal: Ints, at: Position) -> int | None:
    """At a dead end, a foundation card whose return lets another card be played at once."""
    for card in indexes(legal(deal, at)[0] & at.home):
        after = play(deal, at, card)
        to_column, rising = _useful(deal, after, after.talon)
        if to_column and rising & after.shown & ~after.bases == 1 << card:
            return card
    return None


def _head_start(state: State, move: int) -> float:
    card = CARDS[move & ~RISE]
    for column in state.columns:
        if card in column.face_up:
            if column.hidden and card == column.face_up[0]:
                return TURNS_OVER + FOR_EACH_HIDDEN * column.hidden
            if not move & RISE:
                return MAKES_ROOM
            return RISES if card == column.cards[-1] else RISES_AFTER_SHIFT
    return FROM_TALON
