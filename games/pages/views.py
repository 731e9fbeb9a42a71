"""The pages and small files that belong to no feature."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

YEAR = 365 * 24 * 3600


@require_safe
def rules(request: HttpRequest, kind: str) -> HttpResponse:
    return render(request, f"{kind}/rules.html", {"kind": kind})


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size, purpose in ((192, "any"), (512, "any"), (512, "maskable"))
    ]
    description = {
        "name": settings.SITE_NAME,
        "short_name": settings.SITE_NAME,
        "description": gettext("Klondike and French peg solitaire, with replays and a solver."),
        "lang": translation.get_language(),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#14573c",
        "theme_color": "#10251c",
        "icons": [icon | {"type": "image/png"} for icon in icons],
    }
    return JsonResponse(description, content_type="application/manifest+json")


@require_safe
@cache_control(max_age=YEAR, immutable=True)
def translations(request: HttpRequest, build: str, language: str) -> HttpResponseBase:
    """`gettext` and its messages, for scripts. `build` only changes the address on an upgrade."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        # The app has no catalogue; naming it keeps out those of the admin.
        return JavaScriptCatalog.as_view(packages=["games"])(request)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    closed = (
        "/accounts/",
        "/admin/",
        "/invitations/",
        "/daily/?",
        "/leaderboard/?",
        "/pegs/solver/?",
        "/solver/?",
    )
    lines = ["User-agent: *", *(f"Disallow: {prefix}" for prefix in closed)]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")
