"""Telling when a player is going in circles."""

from collections.abc import Sequence

from engine.klondike.notation import DRAW
from engine.klondike.review_words import prepares
from engine.klondike.state import State


def is_idle(state: State, move: str) -> bool:
    return move == DRAW or prepares(state, move)


def lie(state: State) -> State:
    """Where the cards lie, whatever the way there."""
    return state._replace(score=0, unturned=0, passes_left=None)


def lap_start(states: Sequence[State]) -> int | None:
    """Where idle moves first began a whole round of a stock that was already seen."""
    tops: dict[tuple[str, ...], tuple[int, int]] = {}
    rounds = 0
    for index, state in enumerate(states):
        rounds += _puts_back(states, index)
        if not state.unturned:
            first, round_then = tops.setdefault(state.waste, (index, rounds))
            if round_then < rounds:
                return first
    return None


def ends_in_circles(states: Sequence[State]) -> bool:
    """Whether idle moves came back to a position, or went once round the stock, seen or not."""
    has_turned = any(_puts_back(states, index) for index in range(len(states)))
    is_round = has_turned and len(states[-1].waste) >= len(states[0].waste)
    return is_round or len(set(map(lie, states))) < len(states)


def _puts_back(states: Sequence[State], index: int) -> bool:
    return index > 0 and len(states[index].stock) > len(states[index - 1].stock)
