"""Looking back at a game, or over its player's shoulder."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.review import Progress
from games import limits, policy
from games.forms.base import cleaned
from games.forms.filters import FramesFilter
from games.models import Game
from games.selectors import replay as replays
from games.selectors.review import present, stored_findings
from games.services.levels import grade_deal
from games.services.reviews import begin_review, keep_review
from games.views import visitor
from games.views.access import game_for
from games.views.streaming import stream_job


@require_safe
@never_cache
def replay(request: HttpRequest, uuid: UUID) -> HttpResponse:
    return _viewer(request, game_for(request, uuid, policy.may_replay))


@require_safe
@never_cache
def watch(request: HttpRequest, uuid: UUID) -> HttpResponse:
    game = game_for(
        request,
        uuid,
        lambda viewer, it: policy.may_watch(viewer, it) and policy.may_replay(viewer, it),
    )
    return _viewer(request, game, is_live=not game.is_finished)


@require_safe
@never_cache
def review(request: HttpRequest, uuid: UUID) -> HttpResponse:
    game = game_for(request, uuid, policy.may_study)
    if not game.rules.has_solver:
        raise Http404
    findings = stored_findings(game)
    return _viewer(request, game, is_review=True, review=findings and present(game, findings))


@require_POST
def run_review(request: HttpRequest, uuid: UUID) -> HttpResponseBase:
    game = game_for(request, uuid, policy.may_study)
    if not game.rules.has_solver:
        raise Http404
    _charge(request, game)
    if findings := stored_findings(game):
        return JsonResponse({"result": present(game, findings)})
    progress = Progress()
    job = begin_review(game=game, owner=visitor.solver_owner(request), progress=progress)
    return stream_job(
        job,
        lambda: {"done": progress.done},
        lambda found: present(game, keep_review(game=game, findings=found, budget=job.budget)),
    )


@require_safe
@never_cache
def frames(request: HttpRequest, uuid: UUID) -> HttpResponse:
    game = game_for(request, uuid, policy.may_replay)
    secrets = policy.may_see_secrets(visitor.player(request), game)
    since = cleaned(FramesFilter(request.GET))["since"]
    _charge(request, game, since)
    return JsonResponse({"frames": replays.frames(game, secrets=secrets, since=since)})


@require_safe
@never_cache
def export(request: HttpRequest, uuid: UUID) -> HttpResponse:
    game = game_for(request, uuid, policy.may_study)
    _charge(request, game)
    return JsonResponse(replays.export(game))


def _charge(request: HttpRequest, game: Game, since: int = 0) -> None:
    limits.REPLAYED_STEPS.spend(visitor.address(request), max(1, game.version - since))


def _viewer(request: HttpRequest, game: Game, **extra: Any) -> HttpResponse:
    viewer = visitor.player(request)
    grade_deal(game, visitor.solver_owner(request))
    _charge(request, game)
    all_frames = replays.frames(game, secrets=policy.may_see_secrets(viewer, game))
    context = {
        "kind": game.kind,
        "game": game,
        "frames": all_frames,
        "board": all_frames[-1 if extra.get("is_live") else 0],
        "shows_player": policy.may_see_player(viewer, game.player) and not game.player.is_guest,
        "may_study": policy.may_study(viewer, game),
    }
    return render(request, "replay/viewer.html", context | extra)
