"""Looking back at a game, or over its player's shoulder."""

import re
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.utils.html import json_script
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.contract import Json
from engine.review.loss import Progress
from games import limits, policy
from games.deals.levels import grade_deal
from games.history import export as exports
from games.history import frames as replays
from games.history.line import line_of_play
from games.models import Game
from games.review.forms import FramesFilter, TryForm
from games.review.selectors.findings import graph, is_pending, present, stored_findings
from games.review.services.reviews import begin_review, keep_review
from games.review.services.tries import begin_judging, try_at
from games.web import visitor
from games.web.access import game_to_study
from games.web.forms import cleaned
from games.web.long_documents import stream_parts
from games.web.long_reads import SKIMMED_A_STEP, long_read
from games.web.streaming import stream_job


@require_safe
@never_cache
def replay(request: HttpRequest, uuid: UUID) -> HttpResponse:
    return _viewer(request, game_to_study(request, uuid, policy.may_replay))


@require_safe
@never_cache
def watch(request: HttpRequest, uuid: UUID) -> HttpResponse:
    game = game_to_study(
        request,
        uuid,
        lambda viewer, it: policy.may_watch(viewer, it) and policy.may_replay(viewer, it),
    )
    return _viewer(request, game, is_live=not game.is_finished)


@require_safe
@never_cache
def review(request: HttpRequest, uuid: UUID) -> HttpResponse:
    game = _to_review(request, uuid)
    findings = stored_findings(game)
    return _viewer(request, game, is_review=True, review=findings and present(game, findings))


@require_POST
def run_review(request: HttpRequest, uuid: UUID) -> HttpResponseBase:
    game = _to_review(request, uuid)
    address, earlier = visitor.address(request), stored_findings(game)
    if earlier and not is_pending(game, earlier):
        with long_read(address, min(game.version, replays.FRAMES_A_PAGE)):
            return JsonResponse({"result": present(game, earlier)})
    # A page asks again and again while the solver is busy, and each time only the moves are read.
    with long_read(address, 1 + game.version // SKIMMED_A_STEP):
        played = line_of_play(game, game.version).first(limits.MOVES_COACHED)
    versions, progress = [version for version, _ in played], Progress()
    owner = visitor.solver_owner(request)
    job = begin_review(game=game, owner=owner, progress=progress, earlier=earlier)

    def so_far() -> Json:
        if progress.coaching is None:
            return {"done": progress.done}
        chances = graph(progress.coaching["chances"], versions)
        return {"done": len(chances) / max(1, len(versions)), "chances": chances}

    return stream_job(
        job,
        so_far,
        lambda found: present(game, keep_review(game=game, findings=found, budget=job.budget)),
    )


@require_POST
def try_in_review(request: HttpRequest, uuid: UUID) -> HttpResponseBase:
    game, data = _to_review(request, uuid), cleaned(TryForm(request.POST))
    moves = data["moves"].split()
    with long_read(visitor.address(request), len(moves) + game.version // SKIMMED_A_STEP):
        tried = try_at(game, data["at"], moves)
    if not tried.needs_solver():
        return JsonResponse({"result": tried.shown(tried.known_judgement())})
    job = begin_judging(tried, visitor.solver_owner(request))
    return stream_job(job, lambda: {"done": 0}, tried.shown)


def _to_review(request: HttpRequest, uuid: UUID) -> Game:
    game = game_to_study(request, uuid, policy.may_study)
    if not game.rules.has_solver:
        raise Http404
    return game


@require_safe
@never_cache
def frames(request: HttpRequest, uuid: UUID) -> HttpResponse:
    game = game_to_study(request, uuid, policy.may_replay)
    return JsonResponse(_page(request, game, cleaned(FramesFilter(request.GET))["since"]))


@require_safe
@never_cache
def export(request: HttpRequest, uuid: UUID) -> HttpResponseBase:
    game = game_to_study(request, uuid, policy.may_export)
    parts, address = exports.export(game), visitor.address(request)
    with long_read(address, game.version):
        if game.version >= exports.VERSIONS_A_PART:
            return stream_parts(parts, "application/json", address)
        # In one piece, it can be compressed.
        return HttpResponse("".join(part.text for part in parts), content_type="application/json")


def _page(request: HttpRequest, game: Game, since: int) -> Json:
    sent = max(0, min(replays.FRAMES_A_PAGE, game.version - since))
    # The database adds up the moves of the earlier steps, which costs far less than sending them.
    steps = max(1, sent + min(since, game.version) // SKIMMED_A_STEP)
    secrets = policy.may_see_secrets(visitor.player(request), game)
    with long_read(visitor.address(request), steps):
        return replays.page_of_frames(game, secrets=secrets, since=since)


def _linked_version(request: HttpRequest, game: Game) -> int:
    """The version that `?move=` names. A link that was cut or padded still opens."""
    digits = re.match(r"[0-9]{1,20}", request.GET.get("move", ""))
    return min(int(digits[0]), game.version) if digits else 0


def _viewer(request: HttpRequest, game: Game, **extra: Any) -> HttpResponse:
    viewer = visitor.player(request)
    grade_deal(game, visitor.solver_owner(request))
    shown = game.version if extra.get("is_live") else _linked_version(request, game)
    since = replays.page_start(shown)
    page = _page(request, game, since)
    context = {
        "kind": game.kind,
        "game": game,
        # As text: a context lingers until a full garbage collection, and frames are many objects.
        "frames": json_script(page, "frames"),
        "moves_listed": replays.MOVES_LISTED,
        "board": page["frames"][shown - since],
        "shows_player": policy.may_see_player(viewer, game.player) and not game.player.is_guest,
        "may_study": policy.may_study(viewer, game),
        "may_export": policy.may_export(viewer, game),
        "is_sealed": policy.is_sealed(game.deal),
    }
    return render(request, "review/viewer.html", context | extra)
