"""Who is asking, and what they prefer."""

import ipaddress
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games import limits, preferences, sessions
from games.models import Player
from games.services import players
from games.solving import owner_of

PREFERENCES_COOKIE = "preferences"
PREFERENCES_AGE = 365 * 24 * 3600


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
        found = vars(request)["guest"] = players.create_guest()
    if found.is_guest:
        # Set each time, which renews the cookie.
        request.session[sessions.GUEST_KEY] = found.pk
    return found


def address(request: HttpRequest) -> str:
    """The client's address, which uvicorn takes from a header only for a trusted proxy."""
    try:
        ip = ipaddress.ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "unknown"
    if isinstance(ip, ipaddress.IPv6Address):
        # One subscriber holds a whole /64.
        return str(ip.ipv4_mapped or ipaddress.ip_network((ip.packed, 64), strict=False))
    return str(ip)


def solver_owner(request: HttpRequest) -> str:
    found = player(request)
    return owner_of(found.pk) if found else f"address-{address(request)}"


def chosen_preferences(request: HttpRequest) -> dict[str, str]:
    """The browser's choices, overridden by the account's."""
    chosen = dict(parse_qsl(request.COOKIES.get(PREFERENCES_COOKIE, "")))
    user = getattr(request, "user", None)
    return preferences.keep_valid(chosen | (user.preferences if isinstance(user, Player) else {}))


def remember(request: HttpRequest, response: HttpResponse, changes: Mapping[str, str]) -> None:
    chosen = chosen_preferences(request) | preferences.keep_valid(changes)
    if isinstance(request.user, Player) and chosen != request.user.preferences:
        players.save_preferences(player_id=request.user.pk, preferences=chosen)
    response.set_cookie(
        PREFERENCES_COOKIE,
        urlencode(chosen),
        max_age=PREFERENCES_AGE,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )


def context(request: HttpRequest) -> dict[str, Any]:
    return {
        "preferences": preferences.with_defaults(chosen_preferences(request)),
        "has_court_art": settings.HAS_COURT_ART,
        "static_build": settings.STATIC_ROOT.name,
    }
