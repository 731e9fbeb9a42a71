"""What a club's buttons do."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from games import limits
from games.clubs.forms import RowForm
from games.clubs.services import clubs, members
from games.models import Club, Player
from games.web import visitor
from games.web.clubs import member_for
from games.web.forms import cleaned
from games.web.redirects import go_to


def _button(press: Callable[..., None]) -> Callable[..., HttpResponse]:
    """Makes a view that does something as a member, and leads back while they are one."""

    @require_POST
    @wraps(press)
    def view(request: HttpRequest, code: str, **options: bool) -> HttpResponse:
        limits.STATE_READS.spend(visitor.address(request), 5)
        member = member_for(request, code)
        press(request, club := member.club, member.player, **options)
        is_in = club.members.filter(pk=member.pk).exists()
        return go_to(request, club.get_absolute_url() if is_in else reverse("clubs"))

    return view


def _id(request: HttpRequest) -> int:
    return int(cleaned(RowForm(request.POST))["id"])


@_button
def rename(request: HttpRequest, club: Club, player: Player) -> None:
    clubs.rename(club=club, organiser=player, name=request.POST.get("name", ""))


@_button
def invite(request: HttpRequest, club: Club, player: Player, is_on: bool) -> None:
    clubs.set_invitation(club=club, organiser=player, is_on=is_on)


@_button
def post_notice(request: HttpRequest, club: Club, player: Player) -> None:
    clubs.post_notice(club=club, organiser=player, text=request.POST.get("text", ""))


@_button
def take_down(request: HttpRequest, club: Club, player: Player) -> None:
    clubs.take_down(club=club, organiser=player, notice_id=_id(request))


@_button
def appoint(request: HttpRequest, club: Club, player: Player, is_on: bool) -> None:
    members.set_organiser(club=club, organiser=player, member_id=_id(request), is_organiser=is_on)


@_button
def remove(request: HttpRequest, club: Club, player: Player) -> None:
    members.remove(club=club, organiser=player, member_id=_id(request))


@_button
def leave(request: HttpRequest, club: Club, player: Player) -> None:
    members.leave(club=club, player=player)


@_button
def delete(request: HttpRequest, club: Club, player: Player) -> None:
    clubs.delete(club=club, organiser=player)
