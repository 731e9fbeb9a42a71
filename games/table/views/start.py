"""`/games/`: the visitor's games in progress, and starting another."""

from contextlib import nullcontext
from http import HTTPStatus
from typing import cast

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games import limits, names, policy
from games.challenges import services as challenges
from games.challenges.forms import AttemptForm
from games.challenges.views import find_challenge
from games.history.games import in_progress
from games.models import Deal, Origin
from games.play.forms import AgainForm, ConsentForm, read_new_game
from games.play.services import dealer
from games.play.services.again import deal_again
from games.play.services.start import WouldEnd, start_game
from games.preferences.new_games import remember_choices
from games.refusals import say
from games.web import scouting, visitor
from games.web.access import game_for
from games.web.errors import wants_json
from games.web.forms import cleaned
from games.web.long_reads import long_read
from games.web.redirects import go_to

Choice = tuple[Deal, Origin]


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def games(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(
            request, "table/games.html", {"in_progress": in_progress(visitor.player(request))}
        )
    try:
        return _start(request)
    except WouldEnd as refusal:
        return _ask_first(request, refusal)


def _start(request: HttpRequest) -> HttpResponse:
    limits.NEW_GAMES.spend(visitor.address(request))
    consent = cleaned(ConsentForm(request.POST))
    known = _again(request) if "again" in request.POST else _attempt(request)
    new = None if known else read_new_game(request.POST)
    player = visitor.player(request)
    with dealer.dealing(new, player) if new else nullcontext(cast(Choice, known)) as (deal, origin):
        game = start_game(
            player_id=visitor.player_or_new_guest(request).pk,
            deal=deal,
            origin=origin,
            may_end=consent["ends"] if "ends" in request.POST else None,
            resumes=consent["resume"] == "1",
            is_scouted=scouting.has_seen(request, deal.setup),
        )
    url = game.get_absolute_url()
    response = go_to(request, url) if "ends" in request.POST else redirect(url)
    if new:
        remember_choices(request, response, new)
    return response


def _ask_first(request: HttpRequest, refusal: WouldEnd) -> HttpResponse:
    context = {"question": say(refusal.reason), "in_progress": refusal.games}
    if not wants_json(request):
        context["fields"] = [
            (name, value) for name, values in request.POST.lists() for value in values
        ]
        return render(request, "table/confirm_start.html", context, status=HTTPStatus.CONFLICT)
    reply = {
        "error": context["question"],
        "code": refusal.code,
        "ends": [game.uuid for game in refusal.games],
        "html": render_to_string("history/in_progress.html", context),
    }
    return JsonResponse(reply, status=HTTPStatus.CONFLICT)


def _again(request: HttpRequest) -> Choice:
    data = cleaned(AgainForm(request.POST))
    game = game_for(request, data["again"], policy.may_play_again)
    if data["version"]:
        scouting.admit_to(request, game)
    with long_read(visitor.address(request), min(data["version"], game.version)):
        return deal_again(game, data["version"], data["then"].split()), Origin.PRACTICE


def _attempt(request: HttpRequest) -> Choice | None:
    if "challenge" not in request.POST:
        return None
    data = cleaned(AttemptForm(request.POST))
    challenge = find_challenge(data["challenge"])
    origin = challenges.origin_for(challenge, visitor.player(request), must_rank=data["ranked"])
    if origin == Origin.CHALLENGE and (nickname := request.POST.get("nickname")):
        names.give_nickname(nickname, challenge, visitor.player_or_new_guest(request))
    return challenge.deal, origin
