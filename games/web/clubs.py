"""The visitor's clubs. To anyone else, a club is the same as one that doesn't exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from engine.text import Text
from games.models import Club, Member, Player
from games.refusals import Code, RequestError
from games.web import visitor


class OutsiderError(RequestError):
    def __init__(self) -> None:
        reason = Text("Only a club’s members can open this. Ask an organiser for an invitation.")
        super().__init__(Code.MISSING, reason)


def signs_in_first(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Leads an outsider who isn't signed in to the sign-in page, as they may be a member."""

    @wraps(view)
    def guarded(request: HttpRequest, **parameters: Any) -> HttpResponse:
        try:
            return view(request, **parameters)
        except OutsiderError:
            if request.user.is_authenticated:
                raise
            return redirect_to_login(request.get_full_path())

    return guarded


def member_for(request: HttpRequest, code: str) -> Member:
    """The visitor's part in the club."""
    own = Member.objects.filter(player=visitor.player(request)).select_related("club", "player")
    if member := own.filter(club__code=code).first():
        return member
    raise OutsiderError


def clubs_of(player: Player | None, **as_member: bool) -> list[Club]:
    if player is None or player.is_guest:
        return []
    own = player.memberships.filter(**as_member).select_related("club").order_by("club__name")
    return [member.club for member in own]


class Narrowing(NamedTuple):
    """Whom a leaderboard shows."""

    code: str
    players: list[int] | None
    """The ids of the club's members, or None for everyone."""
    choices: list[tuple[str, str]]


def narrowing(request: HttpRequest) -> Narrowing:
    """Reads `club` from the query string."""
    code, players = request.GET.get("club", ""), None
    if code:
        players = list(member_for(request, code).club.members.values_list("player", flat=True))
    own = [(club.code, club.name) for club in clubs_of(visitor.player(request))]
    return Narrowing(code, players, [("", gettext("Everyone")), *own])
