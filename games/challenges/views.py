"""A player's challenges, and each one's page and results."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from engine.text import Text
from games import limits, names, policy
from games.challenges import selectors
from games.challenges import services as challenges
from games.challenges.forms import ChallengeForm, TakingForm
from games.friends import selectors as friends
from games.kinds import KINDS, variant_of
from games.kinds.measures import on_one_deal
from games.models import Challenge, Player
from games.refusals import Code, RequestError
from games.web import visitor
from games.web.access import find_game
from games.web.downloads import attachment, csv_line
from games.web.forms import cleaned
from games.web.redirects import go_to

MOST_ROWS = 50
COLUMNS = ("place", "name", "status", "home", "moves", "seconds", "assisted", "hidden")


def find_challenge(code: str) -> Challenge:
    return get_object_or_404(
        Challenge.objects.select_related("deal", "maker"), code=code, round=None
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return go_to(request, _make(request).get_absolute_url())
    player = visitor.player(request)
    if player:
        challenges.mark_seen(player)
    context = {
        "player": player,
        "challenges": selectors.latest_of(player) if player else [],
    }
    return render(request, "challenges/list.html", context)


def _make(request: HttpRequest) -> Challenge:
    data = cleaned(form := ChallengeForm(request.POST))
    limits.NEW_GAMES.spend(address := visitor.address(request))
    game = find_game(data["game"]) if data["game"] else None
    answers = find_challenge(data["answers"]) if data["answers"] else None
    to = _addressee(visitor.player(request), data, answers)
    player, hours = visitor.player_or_new_guest(request), data["hours"]
    if game:
        return challenges.from_game(player=player, game=game, hours=hours, address=address)
    return challenges.on_fresh_deal(
        player=player, variant=form.variant, hours=hours, address=address, to=to
    )


def _addressee(
    player: Player | None, data: dict[str, Any], answers: Challenge | None
) -> Player | None:
    """Someone with a public page, one of the player's friends, or their rival in a challenge."""
    if data["to"]:
        found = Player.objects.named(data["to"]).first()
        if found is None or not policy.is_public(found):
            raise Http404
        return found
    if data["friend"]:
        if player is None:
            raise Http404
        return get_object_or_404(friends.friends_of(player), pk=data["friend"]).other
    rival = selectors.rival_in(answers, player) if answers and player else None
    return rival if rival and policy.may_be_challenged(rival) else None


@require_POST
def decline(request: HttpRequest, code: str) -> HttpResponse:
    limits.STATE_READS.spend(visitor.address(request), 5)
    challenge, player = find_challenge(code), visitor.player(request)
    if player is None or challenge.addressee_id != player.pk:
        raise RequestError(Code.FORBIDDEN, Text("This challenge was not sent to you."))
    challenges.decline(player=player, challenge=challenge)
    return go_to(request, reverse("today"))


@require_POST
def take(request: HttpRequest) -> HttpResponse:
    """Turns on or off the challenges that others send to the visitor."""
    limits.STATE_READS.spend(visitor.address(request), 5)
    takes = cleaned(TakingForm(request.POST))["take"] == "all"
    if player := visitor.player(request):
        challenges.set_taking(player=player, takes=takes)
        messages.success(request, gettext("Saved."))
    return go_to(request, reverse("races"))


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    limits.STATE_READS.spend(address := visitor.address(request))
    challenge = find_challenge(code)
    if request.GET.get("since") == (stamp := selectors.stamp(challenge)):
        return HttpResponse(status=204)
    limits.STATE_READS.spend(address, 4)
    player = visitor.player(request)
    if player:
        challenges.mark_seen(player, challenge)
    attempt = policy.attempt_at(challenge, player) if player else None
    results = selectors.results(challenge)
    own = next((each for each in results.finished if each.game == attempt), None)
    is_maker = player is not None and challenge.maker_id == player.pk
    is_addressee = player is not None and challenge.addressee_id == player.pk
    context = {
        "challenge": challenge,
        "variant": variant_of(challenge.deal),
        "declared": (kind := KINDS[challenge.deal.kind]),
        "maker": friends.known_as(challenge.maker, player if is_addressee else None),
        "is_maker": is_maker,
        "addressee": friends.known_as(challenge.addressee, player) if is_maker else None,
        "may_decline": is_addressee and not challenge.is_declined and attempt is None,
        "is_open": selectors.is_open(challenge),
        "attempt": attempt,
        "results": results,
        "stamp": stamp,
        "most_rows": MOST_ROWS,
        "rows": [each for n, each in enumerate(results.finished) if n < MOST_ROWS or each is own],
        "shows_replays": bool(results.finished)
        and policy.may_replay(player, results.finished[0].game),
        "shows_results": policy.may_see_standings(challenge, attempt),
        "order": on_one_deal(kind).explanation,
        "pair": _pair(challenge, own, results),
    }
    is_part = "since" in request.GET
    return render(request, f"challenges/{'results' if is_part else 'page'}.html", context)


@require_POST
def nickname(request: HttpRequest, code: str) -> HttpResponse:
    """Names a guest who has played already, such as the challenge's maker."""
    limits.STATE_READS.spend(visitor.address(request), 5)
    challenge, player = find_challenge(code), visitor.player(request)
    if player is None or not (attempt := policy.attempt_at(challenge, player)):
        raise RequestError(Code.FORBIDDEN, Text("Play this challenge first."))
    names.give_nickname(request.POST.get("nickname", ""), challenge, player)
    challenges.keep_score(attempt)
    return go_to(request, challenge.get_absolute_url())


def _pair(
    challenge: Challenge, own: selectors.Placing | None, results: selectors.Results
) -> list[selectors.Placing]:
    """The visitor's result, beside the maker's or else the best of the others."""
    others = [each for each in results.finished if each is not own]
    makers = [each for each in others if each.game.player_id == challenge.maker_id]
    return [own, (makers or others)[0]] if own and others else []


@require_safe
@never_cache
def results_json(request: HttpRequest, code: str) -> HttpResponse:
    rows = _rows(request, code)
    return JsonResponse({"results": rows or [], "withheld": rows is None})


@require_safe
@never_cache
def results_csv(request: HttpRequest, code: str) -> HttpResponseBase:
    if (rows := _rows(request, code)) is None:
        reason = Text("The standings open once you have played this challenge, or when it closes.")
        raise RequestError(Code.FORBIDDEN, reason)
    lines = [COLUMNS, *(row.values() for row in rows)]
    response = HttpResponse(map(csv_line, lines), content_type="text/csv; charset=utf-8")
    return attachment(response, "results.csv")


def _rows(request: HttpRequest, code: str) -> list[dict[str, Any]] | None:
    """The standings, or None while the page keeps them from this visitor."""
    limits.STATE_READS.spend(visitor.address(request), 5)
    challenge, player = find_challenge(code), visitor.player(request)
    attempt = policy.attempt_at(challenge, player) if player else None
    if not policy.may_see_standings(challenge, attempt):
        return None
    return [
        {
            "place": each.place,
            "name": each.name,
            "status": each.result.status,
            "home": each.result.home,
            "moves": each.result.moves,
            "seconds": round(each.result.seconds, 3),
            "assisted": each.result.assisted,
            "hidden": each.result.hidden,
        }
        for each in selectors.results(challenge).finished
    ]
