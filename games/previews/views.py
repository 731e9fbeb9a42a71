"""Serves a preview's picture."""

from functools import lru_cache

from django.conf import settings
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games import limits
from games.previews.drawing import draw_preview
from games.previews.preview import Preview
from games.web import visitor

KEPT, KEPT_SECONDS = 64, 7 * 24 * 3600


@require_safe
def picture(request: HttpRequest, key: str) -> HttpResponse:
    try:
        Preview.read(key)
    except BadSignature:
        raise Http404 from None
    limits.PREVIEWS.spend(visitor.address(request))
    who = "private" if settings.MEMBERS_ONLY else "public"
    headers = {"Cache-Control": f"{who}, max-age={KEPT_SECONDS}"}
    return HttpResponse(_drawn(key), "image/jpeg", headers=headers)


@lru_cache(KEPT)
def _drawn(token: str) -> bytes:
    limits.PREVIEWS_DRAWN.spend("site")
    return draw_preview(Preview.read(token))
