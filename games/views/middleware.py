from collections.abc import Callable

from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from games import hashing
from games.refusals import OUTAGES, RequestError
from games.views import errors, visitor
from games.views.chosen import chosen_preferences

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
        return response


class VisitorMiddleware:
    """Speaks the visitor's language, and turns refusals and database outages into pages."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        translation.activate(translation.get_language_from_request(request))
        try:
            chosen = chosen_preferences(request).get("language")
        except OUTAGES as error:
            return errors.database_down(request, error)
        if chosen and chosen in dict(settings.LANGUAGES):
            translation.activate(chosen)
        response = self.get_response(request)
        response.headers.setdefault("Content-Language", str(translation.get_language()))
        patch_vary_headers(response, ["Accept-Language"])
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RequestError):
            return errors.refused(request, error)
        if errors.is_outage(error):
            return errors.database_down(request, error)
        return None


def hash_in_turn(get_response: Handler) -> Handler:
    """Tells the queue for password hashes whose request this is."""

    def middleware(request: HttpRequest) -> HttpResponse:
        hashing.asker.set(visitor.address(request))
        return get_response(request)

    return middleware
