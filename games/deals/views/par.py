"""The page that plays a deal's par line."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.module_loading import import_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import policy
from games.deals import pars
from games.history.frames import whole_line
from games.kinds import KINDS
from games.models import Game
from games.web import scouting, visitor
from games.web.access import game_to_study


@require_safe
@never_cache
def par(request: HttpRequest, uuid: UUID) -> HttpResponse:
    game = game_to_study(request, uuid, policy.may_export)
    response: HttpResponse = import_string(KINDS[game.kind].par_view)(request, game)
    return response


def par_line(request: HttpRequest, game: Game) -> HttpResponse:
    pars.settle(game, visitor.solver_owner(request))
    deal, rules = game.deal, game.rules
    if deal.par is None:
        raise Http404
    scouting.admit_to(request, game, shows_solution=True)
    line = whole_line(rules, rules.start(deal.setup), deal.par_line.split())
    frames = [frame | {"moves": moves} for moves, frame in enumerate(line)]
    context = {"kind": game.kind, "played": game, "par": deal.par, "frames": frames}
    return render(request, "deals/par.html", context | {"board": frames[0]})
