"""Quick players who look no move ahead, and choose by the face-up cards alone.

Each does the first of these that it can: send up a safe card, turn a card over, send up any card
of the columns, empty a column, and draw until a card plays. None takes a card back from the
foundations. Every second one is not eager: it sends up a card that isn't safe as a last resort.
All but the first sometimes overlook a card.
"""

import numpy as np

from engine.compiled.jit import (
    Bytes,
    Ints,
    below,
    count,
    inlined,
    kernel,
    lowest,
    next_random,
)
from engine.klondike.solver.guessing import play_in_guess
from engine.klondike.solver.masks import safe
from engine.klondike.solver.model import (
    CARD,
    RISE,
    WASTE_BITS,
    Position,
    index_in_talon,
    is_finished,
    legal,
    needs_recycle,
    play,
    waste_after,
)
from engine.klondike.solver.natural import NO_CARD, most_covering

SLIPS = 15
"""In how many of 100 turns a player overlooks the card that it would have chosen."""


def cards_home(deals: Ints, at: Position, move: int, after_turn: int, players: int) -> Bytes:
    """For each deal and player, how many cards end on the foundations after this move."""
    homes = np.zeros((len(deals), players), np.uint8)
    _play_all(deals, np.array(at, np.int64), move, after_turn, homes)
    return homes


@inlined
def _first_drawn(deal: Ints, at: Position, waste: int, cards: int) -> int:
    """Of these talon cards, the one that drawing brings up first."""
    best, soonest = NO_CARD, 64
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        distance = index_in_talon(deal, at, card) + 32 * needs_recycle(deal, at, waste, card)
        if distance < soonest:
            best, soonest = card, distance
    return best


@inlined
def _choose(deal: Ints, at: Position, waste: int, to_column: int, rising: int, eager: bool) -> int:
    in_columns = rising & at.shown
    if in_columns & safe(at.home):
        return lowest(in_columns & safe(at.home)) + RISE
    card = most_covering(deal, (to_column | rising) & at.bases)
    if card == NO_CARD:
        if in_columns and eager:
            return lowest(in_columns) + RISE
        if to_column & at.bases:
            return lowest(to_column & at.bases)
        card = _first_drawn(deal, at, waste, (to_column | rising) & at.talon)
    if card == NO_CARD:
        return lowest(in_columns) + RISE
    rises = rising >> card & 1 and (eager or (safe(at.home) | ~to_column) >> card & 1)
    return card + RISE if rises else card


@inlined
def _play_out(deal: Ints, at: Position, player: int, seed: int) -> int:
    waste, overlooked = at.key & WASTE_BITS, 0
    while not is_finished(at):
        to_column, rising = legal(deal, at)
        to_column &= ~at.home
        if not to_column | rising:
            return count(at.home)
        # A player who finds nothing else looks again.
        noticed = ~overlooked if (to_column | rising) & ~overlooked else -1
        move = _choose(deal, at, waste, to_column & noticed, rising & noticed, player % 2 == 0)
        seed = next_random(seed)
        if player and below(seed, 100) < SLIPS:
            overlooked |= 1 << (move & CARD)
        else:
            waste, overlooked = waste_after(deal, at, waste, move & CARD), 0
            at = play(deal, at, move)
    return 52


@kernel
def _play_all(deals: Ints, root: Ints, move: int, after_turn: int, homes: Bytes) -> None:
    players = homes.shape[1]
    for sample in range(len(deals)):
        at = play_in_guess(deals[sample], root, move, after_turn)
        for player in range(players):
            seed = (sample * players + player) * 0x9E3779B1 & 0x7FFFFFFF
            homes[sample, player] = _play_out(deals[sample], at, player, seed)
