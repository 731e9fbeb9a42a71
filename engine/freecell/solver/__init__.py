"""The FreeCell solver, with its hints and levels. See docs/freecell-solver.md."""

from functools import cache
from math import inf

from engine.contract import Budget, Solver
from engine.freecell.deal import set_up
from engine.freecell.solver.grading import grade
from engine.freecell.solver.hints import advise
from engine.freecell.solver.lines import short_win, solve
from engine.freecell.solver.prover import decide
from engine.freecell.state import State

__all__ = ["SOLVER"]


@cache
def warm_up() -> None:
    solve(set_up({"number": 1}), Budget(inf, float), 1)


SOLVER = Solver[State](
    solve=solve, decide=decide, advise=advise, warm_up=warm_up, grade=grade, short_win=short_win
)
