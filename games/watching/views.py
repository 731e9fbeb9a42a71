"""A watch link: turning it on and off, and its page."""

from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.text import Text
from games import limits, policy
from games.models import Game
from games.refusals import Code, RequestError
from games.watching.forms import WatchForm
from games.watching.selectors import watched, watched_game
from games.watching.services import set_watchable
from games.web import scouting, visitor
from games.web.access import game_for
from games.web.forms import cleaned


@require_POST
def set_link(request: HttpRequest, uuid: UUID) -> HttpResponse:
    game, is_on = game_for(request, uuid, policy.owns), cleaned(WatchForm(request.POST))["link"]
    limits.STATE_READS.spend(visitor.address(request), 5)
    code = set_watchable(player=game.player, game=game, is_on=is_on == "on")
    return JsonResponse({"url": reverse("watch_link", args=[code]) if code else None})


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    if (game := _find(request, code)) is None:
        return render(request, "watching/off.html", status=HTTPStatus.NOT_FOUND)
    context = {
        "kind": game.kind,
        "game": game,
        "board": watched(game),
        "is_own": policy.owns(visitor.player(request), game),
        "shows_player": policy.is_public(game.player),
    }
    return render(request, "watching/page.html", context)


@require_safe
@never_cache
def state_json(request: HttpRequest, code: str) -> HttpResponse:
    if game := _find(request, code):
        return JsonResponse(watched(game))
    raise RequestError(Code.MISSING, Text("The player has turned this link off."))


def _find(request: HttpRequest, code: str) -> Game | None:
    limits.STATE_READS.spend(visitor.address(request))
    if game := watched_game(code):
        scouting.admit_to(request, game)
    return game
