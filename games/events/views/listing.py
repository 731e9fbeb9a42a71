"""The visitor's events, and the form that makes one."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from engine.text import Text
from games import free_text, limits, policy
from games.events.forms import EventForm
from games.events.selectors.state import events_of
from games.events.services import entrants
from games.kinds import KINDS, winnable_variants
from games.models import Event, Pace
from games.preferences.new_games import nearest_to_last
from games.refusals import Code, RequestError
from games.web import visitor
from games.web.clubs import clubs_of, member_for
from games.web.forms import cleaned
from games.web.redirects import go_to

LISTED = 50


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return go_to(request, _make(request).get_absolute_url())
    player, variants = visitor.player(request), winnable_variants()
    is_open = Q(club=None) | Q(club__in=clubs_of(player))
    context = {
        "events": events_of(player).filter(is_open)[:LISTED] if player else [],
        "clubs": clubs_of(player, is_organiser=True),
        "may_host": policy.may_host(player),
        "variants": variants,
        "variant": nearest_to_last(request, variants),
        "raced": [kind for kind in KINDS.values() if any(v.kind == kind.id for v in variants)],
        "paces": Pace.choices,
        "limits": limits,
    }
    return render(request, "events/list.html", context)


def _make(request: HttpRequest) -> Event:
    host = visitor.player(request)
    if host is None or not policy.may_host(host):
        raise RequestError(Code.FORBIDDEN, entrants.NEEDS_AN_ACCOUNT)
    data = cleaned(form := EventForm(request.POST))
    if not (title := free_text.one_line(data["title"], limits.TITLE_CHARACTERS)):
        raise RequestError(Code.MALFORMED, Text("Give the event a title."))
    limits.NEW_GAMES.spend(visitor.address(request))
    return entrants.make(
        host=host,
        title=title,
        variant=form.variant,
        pace=data["pace"],
        round_count=data["rounds"],
        minutes=data["minutes"],
        level=data["level"],
        starts_tomorrow=data["starts"] == "tomorrow",
        club=member_for(request, data["club"]).club if data["club"] else None,
    )
