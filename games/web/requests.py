"""Reads each request whole before any view does, so that none meets one that it can't read."""

import re
from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils import translation

from games.web import errors

Handler = Callable[[HttpRequest], HttpResponse]

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
"""PostgreSQL's text holds no NUL, and UTF-8 has no surrogates."""


def refuse_unreadable(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if _is_readable(request) and not _UNSTORABLE.search(request.path):
            return get_response(request)
        with translation.override(translation.get_language_from_request(request)):
            # Such a path names nothing that could exist.
            status = HTTPStatus.NOT_FOUND if _is_readable(request) else HTTPStatus.BAD_REQUEST
            return errors.unreadable(request, status)

    return middleware


def _is_readable(request: HttpRequest) -> bool:
    try:
        # First, or parsing a multipart form would use the body up. Bodies are small.
        _ = request.body
        fields = [*request.GET.lists(), *request.POST.lists()]
    except (LookupError, ValueError):  # A charset such as `hex` or `idna`.
        return False
    return not any(_UNSTORABLE.search(name + "".join(values)) for name, values in fields)
