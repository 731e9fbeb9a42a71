"""The pages and small files that belong to no feature."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from games.history.games import SHARED, in_progress
from games.kinds import KINDS, variant_of
from games.models import Game
from games.web import visitor

YEAR = 365 * 24 * 3600
PREVIEW_AGENTS = ("Twitterbot", "facebookexternalhit", "LinkedInBot", "Slackbot", "Discordbot")


@require_safe
def rules(request: HttpRequest, kind: str) -> HttpResponse:
    return render(request, f"{kind}/rules.html", {"kind": kind})


@require_safe
@never_cache
def latest_games(request: HttpRequest) -> HttpResponse:
    """For the menu: the game of each kind that the visitor last had open."""
    games = reversed(in_progress(visitor.player(request)))
    latest = {game.kind: game for game in games if not game.is_training}
    return JsonResponse({kind: _menu_entry(game) for kind, game in latest.items()})


def _menu_entry(game: Game) -> dict[str, str]:
    name = game.get_origin_display() if game.origin in SHARED else variant_of(game).name
    moves = ngettext("%(moves)s move", "%(moves)s moves", game.moves) % {"moves": game.moves}
    return {"url": game.get_absolute_url(), "text": f"{name} · {moves}"}


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size, purpose in ((192, "any"), (512, "any"), (512, "maskable"))
    ]
    description = {
        "name": settings.SITE_NAME,
        "short_name": settings.SITE_NAME,
        "description": gettext("Solitaire with daily deals, races, replays and a solver."),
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
    """Keeps crawlers out of endless filters, which a chat app may still fetch for a preview."""
    private = ("/accounts/", "/admin/", "/invitations/")
    endless = ("/leaderboard/?", "/solver/?", *(f"/{kind}/solver/?" for kind in KINDS))
    endless += tuple(f"/{kind.id}/numbers/?" for kind in KINDS.values() if kind.numbers)
    lines = [
        *(f"User-agent: {name}" for name in PREVIEW_AGENTS),
        *(f"Disallow: {prefix}" for prefix in private),
        "",
        "User-agent: *",
        *(f"Disallow: {prefix}" for prefix in private + endless),
        "",
        f"Sitemap: {request.build_absolute_uri(reverse('sitemap'))}",
    ]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")
