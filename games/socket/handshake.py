"""What a websocket's opening request says, and the codes that it may be closed with."""

from typing import Any
from urllib.parse import parse_qs

from django.http import HttpRequest
from django.utils.translation import get_language_from_request

from games import addresses

CLOSE_FLOODED = 1008
CLOSE_TOO_LARGE = 1009
CLOSE_FAULT = 1011
CLOSE_TRY_LATER = 1013
CLOSE_SESSION_ENDED = 4001


def address(scope: Any) -> str:
    return addresses.counted_as((scope.get("client") or [""])[0])


def query(scope: Any) -> dict[str, list[str]]:
    return parse_qs(scope["query_string"].decode("latin-1"))


def language(scope: Any) -> str:
    """The language that the page names, else the browser's."""
    accepted = dict(scope["headers"]).get(b"accept-language", b"").decode("latin-1")
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = query(scope).get("language", [accepted])[0]
    return get_language_from_request(request)
