"""A game's review: where it was lost, for any game with a solver, and what its coach says."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import NamedTuple, NotRequired, TypedDict

from engine.coaching import Coaching, Mistake, carry_on, not_begun
from engine.contract import Budget, OutOfBudget, Rules, S, Verdict
from engine.teaching import Reason

FORMAT = 2
"""The first had only the fields that are required."""
SHORT_PROBE_SECONDS = (0.1, 0.4)
PROBES_A_ROUND = 4
LONG_PROBE_SHARE = 0.7
"""Of the time that is left."""
LINE_SHARE = 0.3
"""The part of a review's time that is kept for the winning line and the hint."""
COACH_SHARE = 0.7
"""The most that the coach may take of it."""


class Bounds(NamedTuple):
    winnable: int | None
    """The last position known to be winnable."""
    lost: int | None
    """The first position known to be lost."""


class Findings(TypedDict):
    """A review, as it is stored. Positions are counted in moves from the start of the line."""

    format: int
    deal: str
    winnable: int | None
    lost: int | None
    line: list[str]
    """Wins from the last winnable position."""
    hint_agreed: bool
    """Whether the hint would have made the losing move too."""
    coaching: NotRequired[Coaching]
    cause: NotRequired[Reason | None]
    """What made the losing move lose or, if no move did, the opening position."""
    hurried: NotRequired[bool]
    """Whether it had less time than a review may have."""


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


def review(
    rules: Rules[S],
    line: Sequence[S],
    moves: Sequence[str],
    budget: Budget,
    progress: Progress | None = None,
) -> Findings:
    """`moves[n]` leads from `line[n]` to `line[n + 1]`."""
    last = len(line) - 1
    if rules.won(line[last]):
        return Findings(
            format=FORMAT,
            deal=Verdict.SOLVABLE,
            winnable=last,
            lost=None,
            line=[],
            hint_agreed=False,
        )
    solver = rules.solver()
    search = budget.share(budget.left() * (1 - LINE_SHARE))
    winnable, lost = narrow(solver.decide, line, search, Bounds(None, None), progress)
    if winnable is None:
        deal = Verdict.IMPOSSIBLE if lost == 0 else Verdict.UNKNOWN
        return Findings(
            format=FORMAT, deal=deal, winnable=None, lost=lost, line=[], hint_agreed=False
        )
    solution = solver.solve(line[winnable], budget)
    agreed = lost == winnable + 1 and solver.advise(line[winnable], budget).move == moves[winnable]
    return Findings(
        format=FORMAT,
        deal=Verdict.SOLVABLE,
        winnable=winnable,
        lost=lost,
        line=list(solution.moves),
        hint_agreed=agreed,
    )


def lost_at(findings: Findings) -> int | None:
    """The move that lost the deal, if the solver narrowed it down to one."""
    winnable, lost = findings["winnable"], findings["lost"]
    return lost if winnable is not None and lost == winnable + 1 else None


def is_settled(findings: Findings, length: int) -> bool:
    """Whether more time couldn't say better where a game of this many moves was lost."""
    return findings["winnable"] == length or findings["lost"] == 0 or bool(lost_at(findings))


def mistakes_of(findings: Findings) -> list[Mistake]:
    """In a game that hides nothing, and so has no coach, the losing move is the one mistake."""
    if "coaching" in findings:
        return findings["coaching"]["mistakes"]
    at, better = lost_at(findings), findings["line"][:1]
    if at is None or not better or "cause" not in findings:
        return []
    reason = findings["cause"]
    return [Mistake(at=at, chance=0, better=better, better_chance=1, aim=None, reason=reason)]


def study(
    rules: Rules[S],
    line: Sequence[S],
    moves: Sequence[str],
    coached: Sequence[str],
    budget: Budget,
    earlier: Findings | None = None,
    progress: Progress | None = None,
) -> Findings:
    """`review`, with its reasons and the coach's view of `coached`, the first of the moves.

    It adds to the `earlier` findings, so what one budget leaves undone the next can finish.
    """
    progress = progress or Progress()
    coaching = None
    if rules.solver().coach:
        coaching = progress.coaching = deepcopy(earlier and earlier.get("coaching")) or not_begun()
        carry_on(rules, line[0], coached, coaching, budget.share(budget.left() * COACH_SHARE))
    if earlier and is_settled(earlier, len(moves)):
        findings = earlier.copy()
    else:
        findings = review(rules, line, moves, budget, progress)
    findings["format"] = FORMAT
    if coaching:
        findings["coaching"] = coaching
    if findings.get("cause") is None:
        findings["cause"] = None
        with suppress(OutOfBudget):
            findings["cause"] = _cause(rules, line, moves, findings, budget)
    return findings


def _cause(
    rules: Rules[S], line: Sequence[S], moves: Sequence[str], findings: Findings, budget: Budget
) -> Reason | None:
    at = 0 if findings["lost"] == 0 else lost_at(findings)
    if at is None:
        return None
    if coach := rules.solver().coach:
        return coach.blame(line[max(0, at - 1)], moves[at - 1] if at else None, budget)
    return rules.teacher.why_lost(line[at]) if rules.teacher else None
