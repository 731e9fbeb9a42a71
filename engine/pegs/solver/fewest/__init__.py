"""Solutions of few moves, a move being all the consecutive jumps of one peg."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, cycle

from engine.contract import Budget
from engine.pegs.boards import BIT
from engine.pegs.notation import split
from engine.pegs.solver.fewest.search import Search, Weights
from engine.pegs.state import State

_WIDEST = 1 << 16
_NARROWEST = 256
_TIDY_WIDTH = 64
_WEIGHTS = (
    Weights(32, 32, 0, 2, 1),
    Weights(32, 24, 12, 4, 3),
    Weights(32, 20, 0, 1, 0),
    Weights(32, 48, 0, 2, 1),
    Weights(32, 32, 0, 1, 0),
)
"""None is best everywhere. They are an odd number, so that each gets both directions."""


def improve(
    state: State, jumps: Sequence[str], budget: Budget, widths: Iterable[int] | None = None
) -> Iterator[tuple[tuple[str, ...], bool]]:
    """Each shorter solution, and whether it is proved shortest. By default, beams keep widening."""
    search = Search(state, jumps)
    if widths is None:
        widths = (min(_NARROWEST << turn, _WIDEST) for turn in count())
    width = _TIDY_WIDTH
    for salt, (wanted, weights) in enumerate(zip(widths, cycle(_WEIGHTS))):
        if budget.claim_memory(search.bytes_for(wanted)):
            width = wanted
        for visits in search.sweep(width, weights, salt):
            budget.visits += visits
            if search.jumps != jumps:
                jumps = search.jumps
                yield jumps, False
            if budget.spent():
                return
        if search.is_proved:
            yield search.jumps, True
            return


def tidy(state: State, jumps: Sequence[str], budget: Budget) -> tuple[str, ...]:
    """A solution with longer chains, found at once. It prefers the peg that has just jumped."""
    search = Search(state, jumps, BIT[split(state.jumps[-1])[1]] if state.jumps else 0)
    for visits in search.sweep(_TIDY_WIDTH, _WEIGHTS[1]):
        budget.visits += visits
        if budget.spent():
            break
    return search.jumps
