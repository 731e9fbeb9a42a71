"""The next move of a short win, chosen so that following hints never loops.

*Progress* is a card going up, or a card leaving one that it doesn't build on. No move undoes it, so
only a circle without progress needs ruling out. The beam's move is given if the beam's moves from
there on, each found afresh, soon make progress; then so they do from the next position. Otherwise
the hint starts a shortest way to progress that keeps the win, and that way shortens at each hint.
"""

from collections import deque

from engine.contract import Budget, Hint, OutOfBudget, Verdict
from engine.freecell import rules
from engine.freecell.purposes import hint_for
from engine.freecell.solver.lines import short_win
from engine.freecell.solver.prover import decide
from engine.freecell.state import State
from engine.text import Text

PATIENCE = 8
"""How many moves the beam may take to make progress."""


def advise(state: State, budget: Budget) -> Hint:
    if state.won():
        return Hint(None, Text("The game is already won."))
    try:
        line = hinted_line(state, budget)
    except OutOfBudget:
        return Hint(None, Text("The solver couldn’t tell in time whether this can still be won."))
    if not line:
        return Hint(None, Text("This game can no longer be won from here."))
    return hint_for(state, line)


def hinted_line(state: State, budget: Budget) -> tuple[str, ...]:
    """A win that starts with the hint, or nothing if there is none. Raises `OutOfBudget`."""
    first = line = _beam_line(state, budget)
    if not line:
        return ()
    at = state
    for _ in range(PATIENCE):
        at = rules.play(at, line[0])
        if at.work_left() < state.work_left():
            return first
        line = _beam_line(at, budget)
    way, end = _nearest_progress(state, budget)
    return way + _beam_line(end, budget)


def _beam_line(state: State, budget: Budget) -> tuple[str, ...]:
    answer = short_win(state, budget)
    # A line that was cut short by the clock would differ from one time to the next.
    if answer.verdict is Verdict.UNKNOWN or budget.spent():
        raise OutOfBudget
    return answer.moves


def _nearest_progress(state: State, budget: Budget) -> tuple[tuple[str, ...], State]:
    """The fewest moves from a winnable position to progress that keeps the win, and their end."""
    work, seen = state.work_left(), {state.shape()}
    waiting: deque[tuple[tuple[str, ...], State]] = deque([((), state)])
    while not budget.spent():
        way, at = waiting.popleft()
        if at.work_left() < work:
            verdict = decide(at, budget)
            if verdict is Verdict.SOLVABLE:
                return way, at
            if verdict is Verdict.UNKNOWN:
                break
            continue
        for move in rules.legal(at):
            after = rules.play(at, move)
            if after.shape() not in seen:
                seen.add(after.shape())
                waiting.append(((*way, move), after))
    raise OutOfBudget
