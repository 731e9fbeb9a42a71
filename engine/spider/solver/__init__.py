"""The Spider solver and its hints. See docs/spider-solver.md."""

from functools import cache, reduce
from math import inf
from random import Random

from engine.contract import Answer, Budget, Hint, Solver, Verdict
from engine.spider import rules
from engine.spider.deal import set_up, shuffle
from engine.spider.solver.grading import grade
from engine.spider.solver.hints import BRIEF_EFFORTS, advise
from engine.spider.solver.spotter import SPOTTER
from engine.spider.solver.tidy import tidy
from engine.spider.solver.winning import find_win
from engine.spider.state import State

__all__ = ["SOLVER"]


def solve(state: State, budget: Budget) -> Answer:
    verdict, moves = find_win(state, budget)
    moves = tidy(state, moves, budget)
    if verdict is Verdict.SOLVABLE and not reduce(rules.apply, moves, state).won():
        raise AssertionError("The solver's line doesn't win.")
    return Answer(verdict, tuple(moves))


def decide(state: State, budget: Budget) -> Verdict:
    return find_win(state, budget)[0]


def advise_briefly(state: State) -> Hint:
    return advise(state, Budget(inf, lambda: 0.0), BRIEF_EFFORTS)


@cache
def warm_up() -> None:
    state = set_up(shuffle(Random(1), suits=1))
    decide(state, Budget(inf, lambda: 0.0))
    advise_briefly(state)
    grade(state)


SOLVER = Solver[State](
    solve=solve,
    decide=decide,
    advise=advise,
    advise_briefly=advise_briefly,
    warm_up=warm_up,
    grade=grade,
    spotter=SPOTTER,
)
