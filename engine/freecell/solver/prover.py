"""Deciding a position, by ever larger searches that each start afresh in another way."""

from engine.contract import Budget, Verdict
from engine.freecell.solver.model import layout_of
from engine.freecell.solver.search import (
    BEST_FIRST,
    EXHAUSTED,
    PAUSED,
    WON,
    Search,
    bytes_for,
    new_search,
    run,
)
from engine.freecell.solver.weights import CAREFUL, QUICK
from engine.freecell.state import State

TRIES = (
    # weights, positions, width, noise
    (QUICK, 250, BEST_FIRST, 0),
    (CAREFUL, 400, BEST_FIRST, 0),
    (QUICK, 600, BEST_FIRST, 80),
    (CAREFUL, 3_000, 30, 0),
    (QUICK, 5_000, BEST_FIRST, 60),
    (CAREFUL, 15_000, 150, 0),
    (CAREFUL, 230_000, BEST_FIRST, 100),
    (QUICK, 250_000, 2_500, 0),
    (CAREFUL, 1_600_000, BEST_FIRST, 100),
)


def prove(state: State, budget: Budget) -> tuple[Verdict, Search | None]:
    """The verdict, and the search that found a win if there is one."""
    layout = layout_of(state)
    for weights, positions, width, noise in TRIES:
        if not budget.claim_memory(bytes_for(positions, width)):
            break
        search = new_search(layout, len(state.cells), weights, positions, width, noise)
        status = run(search, budget)
        if status == WON:
            return Verdict.SOLVABLE, search
        if status == EXHAUSTED and width == BEST_FIRST:
            return Verdict.IMPOSSIBLE, None
        if status == PAUSED:
            break
        del search
    return Verdict.UNKNOWN, None


def decide(state: State, budget: Budget) -> Verdict:
    return prove(state, budget)[0]
