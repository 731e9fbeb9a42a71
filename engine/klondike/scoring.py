"""What each event is worth."""

from typing import NamedTuple

from engine.klondike.state import State

VEGAS = "vegas"
VEGAS_START = -52
VEGAS_PASSES = {1: 1, 3: 3}
"""Passes through the stock, by variant."""


class Points(NamedTuple):
    to_foundation: int
    from_foundation: int
    waste_to_column: int = 0
    turn_over: int = 0
    recycle: int = 0
    """Putting the waste back."""


_CLASSIC = {1: Points(10, -15, 5, 5, recycle=-100), 3: Points(10, -15, 5, 5, recycle=-20)}
_VEGAS = Points(5, -5)


def points_in(state: State) -> Points:
    return _VEGAS if state.is_vegas else _CLASSIC[state.draw]


def add(state: State, points: int) -> int:
    """The score after a move. Only a classic one has a floor."""
    return state.score + points if state.is_vegas else max(0, state.score + points)
