"""What each event is worth."""

TO_FOUNDATION = 10
WASTE_TO_COLUMN = 5
TURN_OVER = 5
FROM_FOUNDATION = -15
RECYCLE = {1: -100, 3: -20}
"""Putting the waste back, by draw mode."""


def add(score: int, points: int) -> int:
    return max(0, score + points)
