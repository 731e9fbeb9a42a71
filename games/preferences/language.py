"""Answers each request in its visitor's language."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from games.preferences.cookies import chosen_preferences
from games.refusals import OUTAGES
from games.web import errors
from games.web.middleware import Handler


def in_visitors_language(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        translation.activate(translation.get_language_from_request(request))
        try:
            chosen = chosen_preferences(request).get("language")
        except OUTAGES as error:
            return errors.database_down(request, error)
        if chosen and chosen in dict(settings.LANGUAGES):
            translation.activate(chosen)
        response = get_response(request)
        response.headers.setdefault("Content-Language", str(translation.get_language()))
        patch_vary_headers(response, ["Accept-Language"])
        return response

    return middleware
