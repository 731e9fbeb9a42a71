"""Whether a game has come to a stop: cards may still move, but only to and fro."""

from engine.freecell import rules
from engine.freecell.state import State

MOST_POSITIONS = 100


def is_stuck(state: State) -> bool:
    """True only if every position within reach has been seen, and none makes progress."""
    work_left = state.work_left()
    seen, pending = {state.shape()}, [state]
    while pending and len(seen) <= MOST_POSITIONS:
        position = pending.pop()
        for move in rules.legal(position):
            after = rules.play(position, move)
            if after.work_left() < work_left:
                return False
            if after.shape() not in seen:
                seen.add(after.shape())
                pending.append(after)
    return not pending and not state.won()
