"""The lobby, and what a race's buttons do."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from engine.text import Text
from games import limits
from games.friends import selectors as friends
from games.kinds import KINDS
from games.models import Player, Race, Strength
from games.preferences.new_games import nearest_to_last
from games.races.forms import BotForm, RaceForm, RaceVariantForm
from games.races.selectors.state import open_races_of, quick_races_under_way, variants_searched
from games.races.services import rematches, rooms
from games.races.views.race import find_race
from games.refusals import Code, RequestError
from games.web import visitor
from games.web.forms import cleaned
from games.web.redirects import go_to

RACES_LISTED = 10


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _make(request)
    player, now = visitor.player(request), timezone.now()
    cleaned(form := RaceVariantForm(request.GET))
    context = {
        "variants": (variants := form.served()),
        "variant": form.named or nearest_to_last(request, form.offered),
        "raced": [kind for kind in KINDS.values() if any(v.kind == kind.id for v in variants)],
        "strengths": Strength.choices,
        "own_races": open_races_of(player, now) if player else [],
        "searched": variants_searched(now, but_for=player),
        "player": player,
        "friends": friends.latest_of(player) if player else [],
        "under_way": quick_races_under_way(now, RACES_LISTED),
    }
    return render(request, "races/lobby.html", context)


def _make(request: HttpRequest) -> HttpResponse:
    data = cleaned(form := RaceForm(request.POST))
    player = _racer(request)
    race = rooms.make(
        player=player,
        variant=form.variant,
        minutes=data["minutes"],
        bots=[data["against"]] if data["against"] else [data["strength"]] * data["bots"],
        address=visitor.address(request),
    )
    return _enter(request, race, player, starts=bool(data["against"]))


@require_POST
def quick(request: HttpRequest) -> HttpResponse:
    cleaned(form := RaceVariantForm(request.POST))
    # A page that waits asks again every few seconds, so this is no new game.
    limits.STATE_READS.spend(address := visitor.address(request), 5)
    player = visitor.player_or_new_guest(request)
    race = rooms.find_quick(player=player, variant=form.variant, address=address)
    return go_to(request, race.get_absolute_url())


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    race = find_race(code)
    rooms.join(race_id=race.pk, player=_racer(request), nickname=request.POST.get("nickname", ""))
    rooms.start_if_all_are_back(race, visitor.solver_owner(request))
    return go_to(request, race.get_absolute_url())


@require_POST
def start(request: HttpRequest, code: str) -> HttpResponse:
    return _enter(request, find_race(code), _seated(request), starts=True)


@require_POST
def bots(request: HttpRequest, code: str) -> HttpResponse:
    race, player, data = find_race(code), _seated(request), cleaned(BotForm(request.POST))
    rooms.attend(race.pk, [player.pk])
    if data["remove"]:
        rooms.remove_bot(race_id=race.pk, player=player, number=data["remove"])
    else:
        rooms.add_bot(race_id=race.pk, player=player, strength=data["against"] or data["strength"])
    return _enter(request, race, player, starts=bool(data["against"]))


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    race = find_race(code)
    rooms.leave(race_id=race.pk, player=_seated(request))
    return go_to(request, race.get_absolute_url() if race.starts_at else reverse("races"))


@require_POST
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    race = find_race(code)
    limits.STATE_READS.spend(visitor.address(request), 5)
    last = rematches.latest_in_series(race, visitor.player(request))
    if last != race and not last.settled_at:  # They have missed it, and can watch it first.
        return go_to(request, last.get_absolute_url())
    race = rematches.rematch(
        last=last,
        player=visitor.player_or_new_guest(request),
        address=visitor.address(request),
        owner=visitor.solver_owner(request),
    )
    return go_to(request, race.get_absolute_url())


def _enter(request: HttpRequest, race: Race, player: Player, *, starts: bool) -> HttpResponse:
    if starts:
        rooms.start(race_id=race.pk, player=player, owner=visitor.solver_owner(request))
    return go_to(request, race.get_absolute_url())


def _racer(request: HttpRequest) -> Player:
    limits.NEW_GAMES.spend(visitor.address(request))
    return visitor.player_or_new_guest(request)


def _seated(request: HttpRequest) -> Player:
    limits.STATE_READS.spend(visitor.address(request), 5)
    if player := visitor.player(request):
        return player
    raise RequestError(Code.FORBIDDEN, Text("You have no seat in this race."))
