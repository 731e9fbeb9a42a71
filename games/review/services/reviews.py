"""Reviews a finished game on the solver pool, and keeps the result."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from engine.contract import Budget, Verdict
from engine.review.findings import Findings, curve_of, marks_of
from engine.review.loss import Progress
from engine.review.study import study
from games import limits, policy
from games.database import store
from games.history import solver_line
from games.history.line import line_of_play
from games.models import Game, Review
from games.review.selectors.findings import is_pending, stored_findings
from games.solving import POOL, Job, Owner
from games.stats.services.totals import settle_deal_verdict

CHORE_SECONDS = 3.0
"""Short, as a visitor who wants a winnable deal may be waiting for the same thread."""
SEALED_WAIT = timedelta(hours=1)


def begin_review(
    *, game: Game, owner: Owner | None, progress: Progress, earlier: Findings | None
) -> Job[Findings]:
    rules, played = game.rules, line_of_play(game, game.version)
    line, moves = solver_line.positions(played), solver_line.moves(played)
    weighed = [move for _, move in played.first(limits.MOVES_COACHED)]

    def work(budget: Budget) -> Findings:
        findings = study(rules, line, moves, weighed, budget, earlier, progress)
        findings["hurried"] = owner is None
        return findings

    seconds = limits.SOLVE_SECONDS if owner else CHORE_SECONDS
    return POOL.submit(
        work, kind=game.kind, seconds=seconds, owner=owner, patience=limits.REVIEW_WAIT_SECONDS
    )


def keep_review(*, game: Game, findings: Findings, budget: Budget) -> Findings:
    """Stores a review and returns it, or returns the stored one if that went further."""
    if budget.is_cancelled:  # The server is stopping, and cut the search short.
        return findings
    with transaction.atomic():
        store.lock_player(game.player_id)
        kept = stored_findings(game)
        if kept and (not is_pending(game, kept) or _weighed(kept) > _weighed(findings)):
            return kept
        if not Game.objects.filter(pk=game.pk).exists():
            return findings
        marks = marks_of(findings)
        accuracy = marks["accuracy"] if marks and _has_accuracy(game, findings) else None
        Review.objects.update_or_create(
            game=game, defaults={"findings": findings, "accuracy": accuracy}
        )
        settle_deal_verdict(game, Verdict(findings["deal"]))
    return findings


def _weighed(findings: Findings) -> int:
    return len(curve_of(findings) or ())


def _has_accuracy(game: Game, findings: Findings) -> bool:
    if curve_of(findings) is not None:
        return _weighed(findings) == min(game.depth, limits.MOVES_COACHED)
    return "exact" in findings


def review_ahead(game: Game) -> datetime | None:
    """Reviews a game as a chore. Returns when to go on, if there is more to do."""
    earlier = stored_findings(game)
    if earlier and _has_accuracy(game, earlier):
        return None
    if policy.is_sealed(game.deal):
        # A race may end before its limit.
        return min(policy.opens_at(game.deal) or timezone.now(), timezone.now() + SEALED_WAIT)
    job = begin_review(game=game, owner=None, progress=Progress(), earlier=earlier)
    findings = keep_review(game=game, findings=job.wait(), budget=job.budget)
    has_gained = _weighed(findings) > (_weighed(earlier) if earlier else 0)
    is_cut_short = job.budget.is_cancelled or (has_gained and not _has_accuracy(game, findings))
    return timezone.now() if is_cut_short else None
