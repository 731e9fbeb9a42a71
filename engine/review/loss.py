"""Finding the move that lost a game, with everything known."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.contract import Budget, Rules, S, Verdict
from engine.review.findings import Coaching, Findings, bare, lost_at

SHORT_PROBE_SECONDS = (0.1, 0.4)
PROBES_A_ROUND = 4
LONG_PROBE_SHARE = 0.7
"""Of the time that is left."""
LINE_SHARE = 0.3
"""The part of a review's time that is kept for the winning line and the hint."""


class Bounds(NamedTuple):
    winnable: int | None
    """The last position known to be winnable."""
    lost: int | None
    """The first position known to be lost."""


@dataclass
class Progress:
    """How far a search has come, from 0 to 1, for another thread to read."""

    done: float = 0.0
    coaching: Coaching | None = None


def narrow(
    decide: Callable[[S, Budget], Verdict],
    line: Sequence[S],
    budget: Budget,
    known: Bounds,
    progress: Progress | None = None,
) -> Bounds:
    """Bisects a line of play: whatever follows a lost position is lost too.

    A position that resists is passed over, as an easier one nearby may settle it, and is tried
    again with more time only if none does. Neighbours tend to be equally hard, and each probe
    starts from nothing, so two brief rounds are followed by probes that are long enough to finish.
    """
    low = -1 if known.winnable is None else known.winnable
    high = len(line) if known.lost is None else known.lost
    short = list(SHORT_PROBE_SECONDS)
    this_round = budget.share(PROBES_A_ROUND * short[0])
    resisted: set[int] = set()
    while high - low > 1 and not budget.spent():
        untried = high - low - 1 - len(resisted)
        if not untried or len(resisted) >= PROBES_A_ROUND or (resisted and this_round.spent()):
            resisted, short = set(), short[1:]
            this_round = budget.share(PROBES_A_ROUND * short[0]) if short else budget
            continue
        # After a stubborn middle, go later: positions get easier to decide as a game goes on.
        index = high - 1 - (untried >> (1 + len(resisted)))
        for other in sorted(resisted, reverse=True):
            index -= other >= index
        if low < 0 and not resisted:
            index = 0
        seconds = short[0] if short else LONG_PROBE_SHARE * budget.left()
        verdict = decide(line[index], budget.share(seconds))
        if verdict == Verdict.UNKNOWN:
            resisted.add(index)
            continue
        low, high = (index, high) if verdict == Verdict.SOLVABLE else (low, index)
        resisted = {other for other in resisted if low < other < high}
        if progress:
            progress.done = 1 - (high - low - 1).bit_length() / (len(line).bit_length() + 1)
    return Bounds(None if low < 0 else low, None if high == len(line) else high)


def find_loss(
    rules: Rules[S],
    line: Sequence[S],
    moves: Sequence[str],
    budget: Budget,
    progress: Progress | None = None,
) -> Findings:
    """Where the game was lost, and how to win it. `moves[n]` is played from `line[n]`."""
    last = len(line) - 1
    if rules.won(line[last]):
        return bare(Verdict.SOLVABLE, winnable=last)
    solver = rules.solver()
    search = budget.share(budget.left() * (1 - LINE_SHARE))
    winnable, lost = narrow(solver.decide, line, search, Bounds(None, None), progress)
    if winnable is None:
        return bare(Verdict.IMPOSSIBLE if lost == 0 else Verdict.UNKNOWN, lost=lost)
    findings = bare(Verdict.SOLVABLE, winnable, lost)
    findings["line"] = list(solver.solve(line[winnable], budget).moves)
    if lost_at(findings):
        findings["hint_agreed"] = solver.advise(line[winnable], budget).move == moves[winnable]
    return findings
