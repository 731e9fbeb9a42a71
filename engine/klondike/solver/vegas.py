"""Comparing Vegas moves by the score that quick players go on to make, over many guesses."""

from collections.abc import Sequence

from engine.compiled.jit import Ints
from engine.contract import Budget, OutOfBudget
from engine.klondike.solver.guessing import guessed_deals, offset_after_turn, unseen_indexes
from engine.klondike.solver.model import Position
from engine.klondike.solver.playout import cards_home
from engine.klondike.solver.sampling import Option
from engine.klondike.state import State

GAMES = 1024
"""Played out for each move."""
PLAYERS_OF_A_SEEN_TALON = 8
HEAD_STARTS_A_CARD = 128


def best_scoring_moves(
    state: State, deal: Ints, at: Position, options: Sequence[Option], budget: Budget
) -> tuple[int, ...]:
    """The moves that tie for the best, in a blinded state. Raises `OutOfBudget`."""
    if len(options) == 1:
        return (options[0].move,)
    unseen, after_turn = unseen_indexes(state), offset_after_turn(state, at)
    # The best of several players stands for planning, which takes knowing the talon's order.
    players = 1 if state.unturned else PLAYERS_OF_A_SEEN_TALON if len(unseen) > 1 else GAMES
    deals = guessed_deals(tuple(deal.tolist()), at, unseen, GAMES // players)
    worth = {}
    for move, head_start in options:
        if budget.spent():
            raise OutOfBudget
        homes = cards_home(deals, at, move, after_turn, players)
        budget.visits += GAMES
        worth[move] = homes.max(axis=1).mean() + head_start / HEAD_STARTS_A_CARD
    best = max(worth.values())
    return tuple(move for move in worth if worth[move] == best)
