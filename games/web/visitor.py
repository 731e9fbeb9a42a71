"""Who is asking."""

from django.http import HttpRequest

from games import addresses, limits, sessions
from games.models import Player
from games.solving import Owner, owner_of


def player(request: HttpRequest) -> Player | None:
    """The account or the guest. Nobody is a guest before their first game."""
    if not hasattr(request, "session"):
        return None
    if isinstance(request.user, Player):
        return request.user
    if "guest" not in vars(request):
        vars(request)["guest"] = sessions.guest_of(request.session)
    guest: Player | None = vars(request)["guest"]
    return guest


def player_or_new_guest(request: HttpRequest) -> Player:
    found = player(request)
    if found is None:
        limits.NEW_GUESTS.spend(address(request))
        found = vars(request)["guest"] = sessions.create_guest()
    if found.is_guest:
        # Set each time, which renews the cookie.
        request.session[sessions.GUEST_KEY] = found.pk
    return found


def address(request: HttpRequest) -> str:
    """The client's address, which uvicorn takes from a header only for a trusted proxy."""
    return addresses.counted_as(request.META.get("REMOTE_ADDR", ""))


def solver_owner(request: HttpRequest) -> Owner:
    found = player(request)
    return owner_of(found.pk if found else None, address(request))
