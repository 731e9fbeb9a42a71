"""Reviews a finished game on the solver pool, and keeps the result."""

from collections.abc import Iterator
from datetime import timedelta

from django.core.cache import cache
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from engine.contract import Budget, Verdict
from engine.review import Findings, Progress, study
from games import limits, policy
from games.kinds import shuffled_variants
from games.models import Game, Review
from games.refusals import RequestError
from games.selectors.line import line_of_play
from games.selectors.review import is_pending, stored_findings
from games.services import solver_line, store
from games.services.totals import settle_deal_verdict
from games.solving import POOL, Job, Owner

CHORE_SECONDS = 3.0
"""Short, as a visitor who wants a winnable deal may be waiting for the same thread."""
CLAIM_SECONDS = 600
GAMES_A_LOOK = 500
RECENT = timedelta(days=30)
_LOOKED_DOWN_TO = "reviews-looked-down-to"


def begin_review(
    *, game: Game, owner: Owner | None, progress: Progress, earlier: Findings | None
) -> Job[Findings]:
    rules, played = game.rules, line_of_play(game, game.version)
    line, moves = solver_line.positions(played), solver_line.moves(played)
    coached = [move for _, move in played.first(limits.MOVES_COACHED)]

    def work(budget: Budget) -> Findings:
        findings = study(rules, line, moves, coached, budget, earlier, progress)
        findings["hurried"] = owner is None
        return findings

    seconds = limits.SOLVE_SECONDS if owner else CHORE_SECONDS
    return POOL.submit(work, kind=game.kind, seconds=seconds, owner=owner)


def keep_review(*, game: Game, findings: Findings, budget: Budget) -> Findings:
    """Returns what is kept, which is another's result if that went further."""
    if budget.is_cancelled:  # The server is stopping, and cut the search short.
        return findings
    with transaction.atomic():
        store.lock_player(game.player_id)
        kept = stored_findings(game)
        if kept and (not is_pending(game, kept) or _weighed(kept) > _weighed(findings)):
            return kept
        if not Game.objects.filter(pk=game.pk).exists():
            return findings
        is_whole = "coaching" in findings and _weighed(findings) == _to_weigh(game)
        accuracy = findings["coaching"]["accuracy"] if is_whole else None
        Review.objects.update_or_create(
            game=game, defaults={"findings": findings, "accuracy": accuracy}
        )
        settle_deal_verdict(game, Verdict(findings["deal"]))
    return findings


def _weighed(findings: Findings) -> int:
    return len(findings["coaching"]["chances"]) if "coaching" in findings else 0


def _to_weigh(game: Game) -> int:
    return min(game.depth, limits.MOVES_COACHED)


def review_one_for_an_account() -> bool:
    """A chore. Returns whether there was a game to review."""
    for pk in _unreviewed():
        # The claim also sets aside a game that is sealed for now, or whose review fails.
        if not cache.add(claim := f"reviewing:{pk}", True, CLAIM_SECONDS):
            continue
        game = Game.objects.select_related("deal").filter(pk=pk).first()
        if not (game and game.rules.has_solver and policy.may_study(None, game)):
            continue
        earlier = stored_findings(game)
        try:
            job = begin_review(game=game, owner=None, progress=Progress(), earlier=earlier)
            findings = keep_review(game=game, findings=job.wait(), budget=job.budget)
        except RequestError:
            cache.delete(claim)
            raise
        if _weighed(findings) > (_weighed(earlier) if earlier else 0):
            cache.delete(claim)
        return True
    return False


def _unreviewed() -> Iterator[int]:
    """Among the newest games, and then among older ones, a stretch further back at each call."""
    newest = Game.objects.aggregate(pk=Max("pk", default=0))["pk"]
    yield from _unreviewed_up_to(newest)
    top = cache.get(_LOOKED_DOWN_TO, 0)
    top = top if top > 0 else newest - GAMES_A_LOOK
    if top > 0:
        yield from _unreviewed_up_to(top)
        cache.set(_LOOKED_DOWN_TO, top - GAMES_A_LOOK, None)


def _unreviewed_up_to(top: int) -> list[int]:
    # The kind and the date are checked here, lest the database prefer their indexes to the range.
    rows = Game.objects.filter(
        pk__range=(top - GAMES_A_LOOK + 1, top), review__accuracy__isnull=True
    ).values_list("pk", "kind", "finished_at", "depth", "player__is_guest", "player__is_bot")
    kinds, since = {variant.kind for variant in shuffled_variants()}, timezone.now() - RECENT
    return [
        pk
        for pk, kind, finished_at, depth, is_guest, is_bot in rows.order_by("-pk")
        if kind in kinds and depth and finished_at and finished_at > since
        if not (is_guest or is_bot)
    ]
