"""The preferences that a visitor has chosen, kept in cookies and with their account."""

from collections.abc import Mapping
from urllib.parse import parse_qsl

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.models import Player
from games.preferences import choices as preferences
from games.preferences.services import save_preferences

COOKIE_PREFIX = "prefers-"
"""A cookie for each, so that the replies to two quick changes can't overwrite each other."""
SINGLE_COOKIE = "preferences"
"""Where release 1.0 kept them all."""
COOKIE_AGE = 365 * 24 * 3600


def chosen_preferences(request: HttpRequest) -> dict[str, str]:
    """The browser's choices, overridden by the account's."""
    chosen = dict(parse_qsl(request.COOKIES.get(SINGLE_COOKIE, "")))
    for name, value in request.COOKIES.items():
        if name.startswith(COOKIE_PREFIX):
            chosen[name.removeprefix(COOKIE_PREFIX)] = value
    user = getattr(request, "user", None)
    return preferences.keep_valid(chosen | (user.preferences if isinstance(user, Player) else {}))


def remember(request: HttpRequest, response: HttpResponse, changes: Mapping[str, str]) -> None:
    changes, user = preferences.keep_valid(changes), request.user
    if isinstance(user, Player) and not changes.items() <= user.preferences.items():
        save_preferences(player_id=user.pk, preferences=changes)
    for name, value in changes.items():
        response.set_cookie(
            COOKIE_PREFIX + name,
            value,
            max_age=COOKIE_AGE,
            secure=settings.HTTPS,
            httponly=True,
            samesite="Lax",
        )
