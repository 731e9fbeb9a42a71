"""The visitor's clubs, one club, and an invitation to one."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.text import capfirst
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games import limits, policy
from games.clubs import selectors
from games.clubs.forms import MonthFilter
from games.clubs.services import clubs, members
from games.events.selectors.state import as_listed
from games.events.services import rounds
from games.models import Club
from games.refusals import Code, RequestError
from games.web import visitor
from games.web.clubs import clubs_of, member_for, signs_in_first
from games.web.forms import cleaned
from games.web.redirects import go_to

PAST_EVENTS = 50
ACCEPTED = "club_invitation"
"""In the session: the invitation that a visitor accepted before they had an account."""


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    player = visitor.player(request)
    if request.method == "POST":
        if player is None:
            raise RequestError(Code.FORBIDDEN, clubs.NEEDS_AN_ACCOUNT)
        limits.NEW_GAMES.spend(visitor.address(request))
        club = clubs.make(player=player, name=request.POST.get("name", ""))
        return go_to(request, club.get_absolute_url())
    return render(request, "clubs/list.html", {"clubs": clubs_of(player), "limits": limits})


@require_safe
@never_cache
@signs_in_first
def page(request: HttpRequest, code: str) -> HttpResponse:
    limits.STATE_READS.spend(visitor.address(request), 5)
    own = member_for(request, code)
    club, now = own.club, timezone.now()
    for event in club.events.exclude(due_at=None):
        rounds.move_on(event, now)
    listed, months = selectors.members_of(club), selectors.months_of(club)
    asked = cleaned(MonthFilter(request.GET))["month"]
    month, events = asked if asked in months else months[0], as_listed(club.events.all())
    context = {
        "club": club,
        "own": own,
        "members": listed.values(),
        "notices": [(each, listed.get(each.author_id)) for each in selectors.notices_of(club)],
        "events": events.exclude(due_at=None),
        "past_events": events.filter(due_at=None).exclude(rounds=None)[:PAST_EVENTS],
        "month": month,
        "months": [(f"{it:%Y-%m}", capfirst(formats.date_format(it, "F Y"))) for it in months],
        "rows": selectors.table_of(club, month, listed),
        "limits": limits,
        "is_members_only": settings.MEMBERS_ONLY,
    }
    if own.is_organiser and club.invitation:
        context["invitation"] = path = reverse("club_invitation", args=[club.invitation])
        context["link"] = request.build_absolute_uri(path)
    return render(request, "clubs/page.html", context)


def find_invitation(request: HttpRequest, code: str) -> Club:
    limits.STATE_READS.spend(visitor.address(request))
    if club := selectors.invited_to(code):
        return club
    raise RequestError(Code.MISSING, members.WITHDRAWN)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    """Joining takes a press, so that no link can put a player in a club unasked."""
    club, player = find_invitation(request, code), visitor.player(request)
    is_pressed, return_query = request.method == "POST", f"?next={request.path}"
    if player and policy.may_host(player):
        if request.session.pop(ACCEPTED, None) == code or is_pressed:
            members.join(club=club, player=player)
        if policy.is_member(player, club.pk):
            return go_to(request, club.get_absolute_url())
    elif is_pressed:
        request.session[ACCEPTED] = code
        way = "account_login" if "has_account" in request.POST else "account_signup"
        return go_to(request, reverse(way) + return_query)
    return render(request, "clubs/invitation.html", {"club": club, "return_query": return_query})
