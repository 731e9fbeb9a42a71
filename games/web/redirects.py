"""Where a form leads."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from games.web.errors import wants_json


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Our pages send forms by script, so that an error can appear beside its button."""
    return JsonResponse({"url": url}) if wants_json(request) else redirect(url)
