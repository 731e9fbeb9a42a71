"""Deciding a position, by ever larger searches that each start afresh in another way."""

from engine.contract import Budget, Verdict
from engine.freecell.solver.search import EXHAUSTED, PAUSED, WON, run
from engine.freecell.solver.tables import Method, Search, new_search
from engine.freecell.solver.weights import CAREFUL, QUICK
from engine.freecell.state import State

METHODS = (
    Method(QUICK, 400),
    Method(CAREFUL, 1_500, noise=60),
    Method(CAREFUL, 10_000),
    Method(QUICK, 30_000, width=300),
    Method(CAREFUL, 400_000, digs=True),
    Method(CAREFUL, 400_000, width=4_000),
    Method(CAREFUL, 2_750_000, digs=True),
)
"""Only the last needs more memory than any job may take."""


def prove(state: State, budget: Budget) -> tuple[Verdict, Search | None]:
    """The verdict, and the search that found a win if there is one."""
    for method in METHODS:
        if not budget.claim_memory(method.memory()):
            break
        search = new_search(state, method)
        status = run(search, budget)
        if status == WON:
            return Verdict.SOLVABLE, search
        if status == EXHAUSTED and not method.width:
            return Verdict.IMPOSSIBLE, None
        if status == PAUSED:
            break
        del search
    return Verdict.UNKNOWN, None


def decide(state: State, budget: Budget) -> Verdict:
    return prove(state, budget)[0]
