from collections.abc import Callable

from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games.refusals import OUTAGES, RequestError
from games.web import errors, hashing, visitor

Handler = Callable[[HttpRequest], HttpResponse]


class SteadySessionMiddleware(SessionMiddleware):
    """Leaves a stale session cookie alone.

    Django deletes it. When an open table's request crosses a sign-in from another tab, that would
    delete the new cookie instead.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            response = super().process_response(request, response)
        except OUTAGES as error:
            return errors.database_down(request, error)
        if not request.session.modified:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
            # It is the same for everyone, and would be fetched again whenever a cookie changed.
            if "immutable" in response.get("Cache-Control", ""):
                del response["Vary"]
        return response


class ErrorPages(MiddlewareMixin):
    """Turns refusals and database outages into pages."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RequestError):
            return errors.refused(request, error)
        if isinstance(error, OUTAGES):
            return errors.database_down(request, error)
        return None


def hash_in_turn(get_response: Handler) -> Handler:
    """Tells the queue for password hashes whose request this is."""

    def middleware(request: HttpRequest) -> HttpResponse:
        hashing.asker.set(visitor.address(request))
        return get_response(request)

    return middleware
