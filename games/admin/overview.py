"""The admin's first page: what needs attention, and the last days' play."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext, ngettext

from games import policy
from games.accounts.adapter import mail_is_failing
from games.models import Game, Invitation, TextReport
from games.moderation import selectors as overview
from games.ops import site_settings

CHART_HEIGHT = 60


def first_page(request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
    days = overview.recent_days()
    context = {
        "title": gettext("Overview"),
        "attention": list(_needing_attention()),
        "days": days,
        "month": overview.activity(policy.today(), overview.DAYS),
        "new_accounts": overview.new_accounts(),
        "charts": [
            _chart(gettext("Players each day"), days, [day.players for day in days]),
            _chart(gettext("Games each day"), days, [day.games for day in days]),
        ],
        "site_settings": site_settings.current(),
    }
    return admin.AdminSite.index(admin.site, request, context)


def _needing_attention() -> Iterator[tuple[str, str]]:
    """Sentences, each with the address of the page that deals with it, if there is one."""
    if count := overview.to_check(Game.objects.all()).count():
        waiting = ngettext(
            "%(count)s held or reported game waits to be checked.",
            "%(count)s held or reported games wait to be checked.",
            count,
        )
        yield waiting % {"count": count}, reverse("admin:games_heldwin_changelist")
    if count := TextReport.objects.filter(is_open=True).count():
        waiting = ngettext(
            "%(count)s report of a text waits to be checked.",
            "%(count)s reports of texts wait to be checked.",
            count,
        )
        yield waiting % {"count": count}, reverse("admin:games_textreport_changelist")
    if settings.MEMBERS_ONLY and not Invitation.objects.usable().exists():
        closed = gettext("No invitation is open, so nobody can sign up.")
        yield closed, reverse("admin:games_invitation_add")
    if mail_is_failing():
        yield gettext("The last email could not be sent. Check EMAIL_URL."), ""
    if not settings.RATE_LIMITS:
        yield gettext("KLONDIKE_RATE_LIMITS is off: nothing limits visitors or holds a win."), ""
    if settings.DEBUG:
        yield gettext("DEBUG is on: error pages show hidden cards."), ""


def _chart(title: str, days: Sequence[overview.Activity], counts: list[int]) -> dict[str, Any]:
    most = max(counts)
    heights = [-(-CHART_HEIGHT * count // (most or 1)) for count in counts]
    bars = [
        {"x": 10 * n, "y": CHART_HEIGHT - height, "height": height, "day": day.day, "count": count}
        for n, (day, count, height) in enumerate(zip(days, counts, heights, strict=True))
    ]
    return {
        "title": title,
        "most": most,
        "bars": bars,
        "box": f"0 0 {10 * len(days)} {CHART_HEIGHT}",
    }
