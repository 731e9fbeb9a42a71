"""The Spider solver and its hints. See docs/spider-solver.md."""

from functools import cache, reduce
from math import inf
from random import Random

from engine.contract import Answer, Budget, Solver, Verdict
from engine.spider import quick_hint, rules
from engine.spider.deal import set_up, shuffle
from engine.spider.solver.spotter import SPOTTER
from engine.spider.solver.winning import find_win
from engine.spider.state import State

__all__ = ["SOLVER"]


def solve(state: State, budget: Budget) -> Answer:
    verdict, moves = find_win(state, budget)
    if verdict is Verdict.SOLVABLE and not reduce(rules.apply, moves, state).won():
        raise AssertionError("The solver's line doesn't win.")
    return Answer(verdict, tuple(moves))


def decide(state: State, budget: Budget) -> Verdict:
    return find_win(state, budget)[0]


@cache
def warm_up() -> None:
    solve(set_up(shuffle(Random(1), suits=1)), Budget(inf, lambda: 0.0))


SOLVER = Solver[State](
    solve=solve,
    decide=decide,
    advise=lambda state, budget: quick_hint.advise(state),
    warm_up=warm_up,
    spotter=SPOTTER,
)
