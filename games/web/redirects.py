"""Where a form leads."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from games.web.errors import wants_json


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Redirects to `url`, or gives it as JSON to a script that asks for that."""
    return JsonResponse({"url": url}) if wants_json(request) else redirect(url)
