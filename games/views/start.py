"""`POST /games/`."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from games import limits, policy
from games.forms.base import cleaned
from games.forms.games import AgainForm, KindForm, KlondikeForm, PegsForm
from games.models import Deal, Origin
from games.services import deals
from games.services.start import start_game
from games.views import visitor
from games.views.access import game_for

Choice = tuple[Deal, Origin]


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    limits.NEW_GAMES.spend(visitor.address(request))
    is_again = "again" in request.POST
    deal, origin = (_again if is_again else _BY_KIND[cleaned(KindForm(request.POST))["kind"]])(
        request
    )
    player = visitor.player_or_new_guest(request)
    response = redirect(start_game(player_id=player.pk, deal=deal, origin=origin))
    if origin in (Origin.RANDOM, Origin.WINNABLE):
        visitor.remember(request, response, {"draw": str(deal.setup["draw"]), "deal": origin.value})
    return response


def _again(request: HttpRequest) -> Choice:
    data = cleaned(AgainForm(request.POST))
    game = game_for(request, data["again"], policy.may_study)
    return deals.deal_again(game, data["version"]), Origin.PRACTICE


def _klondike(request: HttpRequest) -> Choice:
    data = cleaned(KlondikeForm(request.POST))
    draw, today = int(data["draw"]), policy.today()
    if data["deal"] == Origin.RANDOM:
        return deals.random_deal(draw), Origin.RANDOM
    if data["deal"] == Origin.WINNABLE:
        return deals.winnable_deal(draw), Origin.WINNABLE
    day = data["day"] or today
    if day == today and not policy.may_try_todays_daily(visitor.player(request)):
        day -= timedelta(1)
        messages.info(request, gettext("This is yesterday’s deal. Today’s needs an account."))
    return deals.daily_deal(draw, day), Origin.DAILY if day == today else Origin.PRACTICE


def _pegs(request: HttpRequest) -> Choice:
    form = PegsForm(request.POST)
    puzzle_id = cleaned(form)["puzzle"] or None
    return deals.peg_deal(form.setup, puzzle_id)


_BY_KIND = {"klondike": _klondike, "pegs": _pegs}
