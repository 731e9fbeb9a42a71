"""A player's stats and history."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import policy
from games.history import games
from games.kinds import KINDS, title_of
from games.models import Player, Status
from games.players.forms import PlayerFilter
from games.races.selectors import ratings
from games.stats.selectors import figures
from games.web import visitor
from games.web.forms import cleaned

HISTORY_PAGE = 20


@require_safe
@never_cache
def own_page(request: HttpRequest) -> HttpResponse:
    player = visitor.player(request)
    if player is None:
        return render(request, "players/nobody.html")
    return _render(request, player) if player.is_guest else redirect("player", player.username)


@require_safe
@never_cache
def player_page(request: HttpRequest, username: str) -> HttpResponse:
    player = Player.objects.named(username).first()
    if player is None or not policy.may_see_player(visitor.player(request), player):
        raise Http404
    return _render(request, player)


def _render(request: HttpRequest, player: Player) -> HttpResponse:
    chosen, viewer = cleaned(form := PlayerFilter(request.GET)), visitor.player(request)
    is_own = viewer == player
    kinds = [kind for kind in KINDS.values() if chosen["kind"] in ("", kind.id)]
    start = (chosen["page"] - 1) * HISTORY_PAGE
    listed = chosen["history"] or chosen["kind"]
    kind, variant = (listed, "") if listed in KINDS else ("", listed)
    history = games.history(player, kind=kind, variant=variant, status=chosen["result"])
    rows = list(history[start : start + HISTORY_PAGE + 1])
    played = [(each.id, title_of(each)) for each in form.offered if each.shuffle]
    played += [(each.id, str(each.name)) for each in kinds if not each.is_shuffled]
    everything = ("", gettext("All"))
    context = {
        "player": player,
        "is_own": is_own,
        "chosen": chosen,
        "sections": [figures.kind_stats(player, each, form.named) for each in kinds],
        "ratings": ratings.histories(player),
        "seats": ratings.latest_seats(player),
        "friend": viewer.friends.filter(other=player).first() if viewer and not is_own else None,
        "may_challenge": not is_own
        and policy.is_public(player)
        and policy.may_be_challenged(player),
        "viewer": viewer,
        "in_progress": games.in_progress(player) if is_own else [],
        "history": rows[:HISTORY_PAGE],
        "has_next": len(rows) > HISTORY_PAGE,
        "played": [everything, *played],
        "results": [everything, *((s.value, s.label) for s in (Status.WON, Status.LOST))],
    }
    return render(request, "players/page.html", context)
