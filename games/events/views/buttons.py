"""What an event's buttons do."""

import threading
from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from engine.text import Text
from games import limits, names
from games.events.forms import EntrantForm, RoundForm
from games.events.services import entrants, rounds
from games.events.views.pages import find_event
from games.models import Event, Player
from games.refusals import Code, RequestError
from games.web import visitor
from games.web.forms import cleaned
from games.web.redirects import go_to

_DOOR = threading.Lock()
"""A room joins at once. Waiting here, nobody outlasts the database's short wait for its lock."""
DOOR_SECONDS = 60

Press = Callable[[HttpRequest, Event, Player], None]


def _button(press: Press) -> Callable[[HttpRequest, str], HttpResponse]:
    """Makes a view that does something as the visitor, and leads back to the event."""

    @require_POST
    @wraps(press)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        limits.STATE_READS.spend(visitor.address(request), 4)
        event, player = find_event(request, code), visitor.player(request)
        if player is None:
            raise RequestError(Code.FORBIDDEN, Text("You have no part in this event."))
        press(request, event, player)
        return go_to(request, event.get_absolute_url())

    return view


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    event = find_event(request, code)
    if not _DOOR.acquire(timeout=DOOR_SECONDS):
        raise RequestError(Code.BUSY, limits.TOO_FAST)
    try:
        return _join(request, event)
    finally:
        _DOOR.release()


def _join(request: HttpRequest, event: Event) -> HttpResponse:
    known, nickname = visitor.player(request), ""
    if known is None or known.is_guest:
        # Checked first, so that a refusal makes no guest.
        nickname = names.read_nickname(request.POST.get("nickname", ""), event, known)
        if not nickname and not (known and event.entrants.filter(player=known).exists()):
            raise RequestError(Code.MALFORMED, entrants.NEEDS_A_NICKNAME)
    entrants.join(event=event, player=visitor.player_or_new_guest(request), nickname=nickname)
    return go_to(request, event.get_absolute_url())


@_button
def leave(request: HttpRequest, event: Event, player: Player) -> None:
    entrants.leave(event=event, player=player)


@_button
def start_next(request: HttpRequest, event: Event, player: Player) -> None:
    rounds.start_next(event=event, player=player, number=cleaned(RoundForm(request.POST))["round"])


@_button
def end_round(request: HttpRequest, event: Event, player: Player) -> None:
    rounds.end_round(event=event, player=player, number=cleaned(RoundForm(request.POST))["round"])


@_button
def finish(request: HttpRequest, event: Event, player: Player) -> None:
    rounds.check_host(event, player)
    rounds.finish(event.pk)


@_button
def rename(request: HttpRequest, event: Event, player: Player) -> None:
    number, nickname = cleaned(EntrantForm(request.POST))["number"], request.POST.get("nickname")
    entrants.rename(event=event, host=player, number=number, nickname=nickname or "")


@_button
def remove(request: HttpRequest, event: Event, player: Player) -> None:
    entrants.remove(event=event, host=player, number=cleaned(EntrantForm(request.POST))["number"])
