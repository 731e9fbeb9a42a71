"""The page of the switch, the two service workers, and what the second of them downloads."""

import base64
import gzip
import hashlib
import json
from pathlib import Path
from typing import cast

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from engine.contract import Json
from engine.text import Text
from games.offline import app
from games.offline.archive import engine_archive
from games.turns import Turns
from games.web import visitor

DAY = 24 * 3600
MEGABYTES = 7
"""Of the whole download, which `benchmarks.offline` weighs."""

_building = Turns(8, 32, Text("The site is busy. Try again in a moment."))


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "offline/home.html", {"has_app": _has_app(), "megabytes": MEGABYTES})


@require_safe
def not_downloaded(request: HttpRequest, page: str) -> HttpResponse:
    """A device that has the app never asks the site for its pages."""
    return redirect("offline")


@require_safe
@cache_control(max_age=DAY, immutable=True)
def fallback_worker(request: HttpRequest) -> HttpResponse:
    """Every visitor's. It holds its one page whole, and so needs no cache."""
    language = request.GET.get("language", settings.LANGUAGE_CODE)
    if language not in dict(settings.LANGUAGES):
        raise Http404
    inline = {
        "script": _source("js/offline/fallback_page.js"),
        "style": _source("css/offline/fallback.css"),
    }
    with translation.override(language):
        page = render_to_string("offline/fallback.html", {**inline})
    allowed = [f"{name}-src 'sha256-{_digest(source)}'" for name, source in inline.items()]
    policy = "; ".join(["default-src 'self'", "frame-ancestors 'none'", *allowed])
    return _worker("fallback_worker", {"page": page, "policy": policy, "app": reverse("offline")})


@require_safe
@never_cache
def app_worker(request: HttpRequest) -> HttpResponse:
    """Its text changes with the app's version, which is what makes a browser fetch the new app."""
    if not _has_app():
        raise Http404
    told = {
        "version": app.version(),
        "bundle": reverse("offline_bundle", args=[app.version()]),
        "languages": list(dict(settings.LANGUAGES)),
    }
    return _worker("app_worker", told)


@require_safe
@never_cache
def bundle(request: HttpRequest, version: str) -> HttpResponse:
    _check(version)
    with _building.take(visitor.address(request)):
        packed = app.bundle()
    response = HttpResponse(packed, content_type="application/json")
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        response["Content-Encoding"] = "gzip"
    else:
        response.content = gzip.decompress(packed)
    patch_vary_headers(response, ["Accept-Encoding"])
    return response


@require_safe
@never_cache
def engine(request: HttpRequest, version: str) -> HttpResponse:
    _check(version)
    # Saying so keeps it from being compressed a second time.
    headers = {"Content-Encoding": "identity"}
    return HttpResponse(engine_archive(), content_type="application/zip", headers=headers)


def _has_app() -> bool:
    return bool(settings.PYODIDE_URL)


def _check(version: str) -> None:
    if not _has_app() or version != app.version():
        raise Http404


def _worker(name: str, told: Json) -> HttpResponse:
    source = _source(f"js/offline/{name}.js")
    script = f"const TOLD = {json.dumps(told, ensure_ascii=False)};\n{source}"
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


def _source(name: str) -> str:
    return Path(cast(str, finders.find(name))).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
