"""A whole review: where the game was lost, why, and what its moves were worth."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy

from engine.contract import Budget, OutOfBudget, Reason, Rules, S
from engine.review.chances import carry_on, not_begun
from engine.review.exact import mark
from engine.review.findings import Findings, is_settled, lost_at
from engine.review.loss import Progress, find_loss

CHANCES_SHARE = 0.7
"""The most of a review's time that the chances may take."""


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
    coaching = None
    if rules.solver().coach:
        coaching = progress.coaching = deepcopy(earlier and earlier.get("coaching")) or not_begun()
        carry_on(rules, line[0], weighed, coaching, budget.share(budget.left() * CHANCES_SHARE))
    if earlier and _has_found_the_loss(earlier, len(moves)):
        findings = earlier.copy()
    else:
        findings = find_loss(rules, line, moves, budget, progress)
    if findings["cause"] is None:
        with suppress(OutOfBudget):
            findings["cause"] = _cause(rules, line, moves, findings, budget)
    if coaching:
        findings["coaching"] = coaching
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
    return rules.teacher.why_lost(line[at]) if rules.teacher else None
