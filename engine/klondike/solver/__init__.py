"""The Klondike solver, with its hints, chances and levels. See docs/klondike-solver.md."""

from functools import cache
from math import inf
from random import Random

from engine.contract import Answer, Budget, Solver, Verdict
from engine.klondike.deal import set_up, shuffle
from engine.klondike.notation import DRAW
from engine.klondike.solver.chances import CHANCES
from engine.klondike.solver.expand import expand
from engine.klondike.solver.grading import grade
from engine.klondike.solver.hints import advise
from engine.klondike.solver.model import encode
from engine.klondike.solver.prover import compile_kernels, prove
from engine.klondike.solver.tidy import tidy
from engine.klondike.state import State

__all__ = ["SOLVER"]


def solve(state: State, budget: Budget) -> Answer:
    deal, start = encode(state)
    verdict, plan = prove(deal, start, budget)
    if verdict is not Verdict.SOLVABLE:
        return Answer(verdict)
    return Answer(verdict, expand(state, tidy(deal, start, len(state.waste), plan).tolist()))


def decide(state: State, budget: Budget) -> Verdict:
    return prove(*encode(state), budget)[0]


@cache
def warm_up() -> None:
    # This deal is easily won, and its first hint needs samples.
    state = set_up(shuffle(Random(1), draw=1))
    compile_kernels(*encode(state))
    solve(state, Budget(inf, lambda: 0.0))
    advise(state, Budget(inf, lambda: 0.0))
    grade(state)
    CHANCES.weigh(state, DRAW, Budget(inf, lambda: 0.0))


SOLVER = Solver[State](
    solve=solve, decide=decide, advise=advise, warm_up=warm_up, grade=grade, coach=CHANCES
)
