"""A plain search by FreeCell's rules, and late positions for it, to check the solver."""

from collections.abc import Callable
from functools import reduce
from heapq import heappop, heappush
from random import Random

from engine.contract import Verdict
from engine.freecell import RULES, rules, shuffle
from engine.freecell.deal import CELLS
from engine.freecell.solver.grading import natural_line
from engine.freecell.state import State


def late_position(randomness: Random) -> State:
    """From the second half of an imperfect game, after a few random moves."""
    state = RULES.start(shuffle(randomness, randomness.choice(CELLS)))
    line = natural_line(state, 1, foresight=3)
    state = reduce(rules.play, line[: randomness.randint(len(line) // 2, len(line))], state)
    for _ in range(randomness.randint(0, 6)):
        if moves := RULES.legal(state):
            state = rules.play(state, randomness.choice(moves))
    return state


def plain_verdict(
    state: State, visits: int, cost: Callable[[State], int] = State.work_left
) -> Verdict:
    """Tries every legal move, cheapest position first. No card goes up by itself."""
    seen, waiting = {state.shape()}, [(0, 0, state)]
    for _ in range(visits):
        if not waiting:
            return Verdict.IMPOSSIBLE
        at = heappop(waiting)[-1]
        if at.won():
            return Verdict.SOLVABLE
        for move in RULES.legal(at):
            after = rules.play(at, move)
            if after.shape() not in seen:
                seen.add(after.shape())
                heappush(waiting, (cost(after), -len(seen), after))
    return Verdict.UNKNOWN
