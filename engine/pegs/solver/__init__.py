"""The peg solver. docs/peg-solver.md describes the method."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.contract import Answer, Budget, Hint, Solver, Verdict
from engine.pegs import invariants, rules
from engine.pegs.boards import BIT, BOARDS, ENGLISH
from engine.pegs.notation import group, split
from engine.pegs.solver import beam, exhaustive, fewest, strategy
from engine.pegs.solver.geometry import geometry_of
from engine.pegs.solver.problem import Problem
from engine.pegs.state import State
from engine.text import Text

_NO_JUMP = Text("No jump is possible.")
_PAGODA = Text(
    "A pagoda rules it out: the holes can be given points so that no jump ever raises the pegs’ "
    "total, and the pegs already total less than the goal needs."
)
_PAGODAS = Text(
    "A pagoda rules it out: wherever the last peg could end, the holes can be given points so that "
    "no jump ever raises the pegs’ total, and the pegs already total less than that hole."
)
_EXHAUSTED = Text(
    "An exhaustive search rules it out: every line of play was followed until it was sure to fail."
)
_OUT_OF_TIME = Text("The search stopped before it found a solution or proved that there is none.")


class Found(NamedTuple):
    answer: Answer
    is_proved: bool
    """A finished search shows that no solution has fewer moves."""

    @property
    def moves(self) -> int | None:
        is_solved = self.answer.verdict is Verdict.SOLVABLE
        return len(group(self.answer.moves)) if is_solved else None


def solve(state: State, budget: Budget) -> Answer:
    answer = _any_solution(state, budget)
    if len(answer.moves) < 2:
        return answer
    return _replayed(state, fewest.tidy(state, answer.moves, budget))


def shortest(
    state: State,
    budget: Budget,
    known: Sequence[str] = (),
    widths: Iterable[int] | None = None,
) -> Iterator[Found]:
    """Ever better answers, until one is proved, or the budget or the beams' `widths` run out.

    `known` is a solution to improve on. Moves are counted as if none came before.
    """
    state = state._replace(jumps=())
    answer = _replayed(state, tuple(known)) if known else solve(state, budget)
    is_trivial = answer.verdict is Verdict.SOLVABLE and len(answer.moves) < 2
    yield Found(answer, is_trivial)
    if answer.moves and not is_trivial:
        for jumps, is_proved in fewest.improve(state, answer.moves, budget, widths):
            yield Found(_replayed(state, jumps), is_proved)


def _any_solution(state: State, budget: Budget) -> Answer:
    if state.won():
        return Answer(Verdict.SOLVABLE)
    if obstacle := invariants.obstacle(state):
        return Answer(Verdict.IMPOSSIBLE, reason=obstacle)
    if rules.is_stuck(state):
        return Answer(Verdict.IMPOSSIBLE, reason=_NO_JUMP)
    geometry = geometry_of(state.board, state.diagonal)
    goals = tuple(
        goal
        for goal in invariants.goals(state)
        if not strategy.outweighs(geometry, goal, state.pegs)
    )
    if not goals:
        return Answer(Verdict.IMPOSSIBLE, reason=_PAGODA if state.target else _PAGODAS)
    search = strategy.find_path(geometry, state.pegs, goals, budget.claim_memory)
    try:
        while not budget.spent():
            budget.visits += next(search)
    except StopIteration as end:
        if end.value is None:
            return Answer(Verdict.IMPOSSIBLE, reason=_EXHAUSTED)
        jumps = [geometry.names[before - after] for before, after in pairwise(end.value)]
        return _replayed(state, tuple(jumps))
    return Answer(Verdict.UNKNOWN, reason=_OUT_OF_TIME)


def advise(state: State, budget: Budget) -> Hint:
    answer = solve(state, budget)
    if answer.moves:
        origin, landing = split(answer.moves[0])
        return Hint(
            answer.moves[0],
            Text(
                "Jump from %(origin)s to %(landing)s: a solution starts that way.",
                origin=origin,
                landing=landing,
            ),
        )
    if answer.verdict is Verdict.SOLVABLE:
        return Hint(None, Text("The puzzle is already solved."))
    if answer.verdict is Verdict.IMPOSSIBLE:
        return Hint(None, Text("The puzzle can no longer be solved from here."))
    return Hint(None, Text("The solver couldn’t tell in time whether this can still be solved."))


@cache
def warm_up() -> None:
    for board in BOARDS.values():
        for diagonal in (False, True):
            geometry_of(board, diagonal)
    # A few jumps through every search reach every compiled function.
    geometry = geometry_of(ENGLISH, False)
    start, goal = BIT["42"] | BIT["43"] | BIT["45"], BIT["46"]
    problem = Problem(geometry, (start,), (goal,))
    strategy.outweighs(geometry, goal, start)
    problem.sieve.learn(np.full(4096, start, np.int64))
    list(beam.search(problem, beam.Style(reverse=False, compact=True), width=64, salt=0))
    list(exhaustive.meet(problem))
    two_moves = State(ENGLISH, False, BIT["42"] | BIT["43"] | BIT["54"], BIT["34"])
    fewest.tidy(two_moves, ("42/44", "54/34"), Budget(1, lambda: 0))


def _replayed(state: State, jumps: tuple[str, ...]) -> Answer:
    for jump in jumps:
        state = rules.apply(state, jump)
    if not state.won():
        raise AssertionError(f"The solver's line doesn't win: {jumps}")
    return Answer(Verdict.SOLVABLE, jumps)


SOLVER = Solver[State](
    solve=solve,
    decide=lambda state, budget: _any_solution(state, budget).verdict,
    advise=advise,
    warm_up=warm_up,
)
