"""A whole review: where the game was lost, why, and what its moves were worth."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy

from engine.contract import Budget, OutOfBudget, Reason, Rules, S
from engine.review import chances, gains
from engine.review.exact import mark
from engine.review.findings import Findings, is_settled, lost_at
from engine.review.loss import Progress, find_loss

CHANCES_SHARE = 0.7
"""The most of a review's time that the chances may take."""
LOSS_SECONDS = 3.0
"""Where sure gains are the review, a lost position can seldom be proved lost, however long for."""


def study(
    rules: Rules[S],
    line: Sequence[S],
    moves: Sequence[str],
    weighed: Sequence[str],
    budget: Budget,
    earlier: Findings | None = None,
    progress: Progress | None = None,
) -> Findings:
    """`find_loss`, with its reasons and the worth of `weighed`, the first of the moves.

    It adds to the `earlier` findings, so what one budget leaves undone the next can finish.
    """
    progress = progress or Progress()
    coaching = spotted = None
    share = budget.share(budget.left() * CHANCES_SHARE)
    if rules.solver().coach:
        coaching = deepcopy(earlier and earlier.get("coaching")) or chances.not_begun()
        progress.coaching = coaching
        is_whole = len(weighed) == len(moves)
        chances.carry_on(rules, line[0], weighed, coaching, share, is_whole=is_whole)
    elif rules.solver().spotter:
        spotted = deepcopy(earlier and earlier.get("gains")) or gains.not_begun()
        gains.carry_on(rules, line[0], weighed, spotted, share)
        budget = budget.share(LOSS_SECONDS)
    if earlier and _has_found_the_loss(earlier, len(moves)):
        findings = earlier.copy()
    else:
        findings = find_loss(rules, line, moves, budget, progress)
    if findings["cause"] is None:
        with suppress(OutOfBudget):
            findings["cause"] = _cause(rules, line, moves, findings, budget)
    if coaching:
        findings["coaching"] = coaching
    elif spotted:
        findings["gains"] = spotted
    elif _has_found_the_loss(findings, len(moves)) and not rules.unseen(line[0]):
        findings["exact"] = mark(rules, line, moves, weighed, findings, budget, progress)
    return findings


def _has_found_the_loss(findings: Findings, length: int) -> bool:
    """Whether it is settled, with a line that avoids the losing move if there is one."""
    return is_settled(findings, length) and bool(findings["line"] or not lost_at(findings))


def _cause(
    rules: Rules[S], line: Sequence[S], moves: Sequence[str], findings: Findings, budget: Budget
) -> Reason | None:
    at = 0 if findings["lost"] == 0 else lost_at(findings)
    if at is None:
        return None
    if coach := rules.solver().coach:
        return coach.blame(line[max(0, at - 1)], moves[at - 1] if at else None, budget)
    if at and findings["line"] and rules.teacher and rules.teacher.why_it_lost:
        return rules.teacher.why_it_lost(line[at - 1], moves[at - 1], findings["line"])
    return rules.teacher.why_lost(line[at]) if rules.teacher else None
