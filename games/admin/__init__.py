"""The admin. Any member of staff may look and moderate; nobody may edit a game."""

from django.conf import settings
from django.contrib import admin
from django.contrib.auth.models import Group
from django.utils.functional import lazy
from django.utils.translation import gettext

from games.admin import clubs, games, invitations, log, overview, players, texts, together

__all__ = ["clubs", "games", "invitations", "log", "players", "texts", "together"]


def _header() -> str:
    return gettext("%(site)s administration") % {"site": settings.SITE_NAME}


admin.site.site_header = admin.site.site_title = lazy(_header, str)()
admin.site.index = overview.first_page  # type: ignore[method-assign]
admin.site.index_template = "admin/overview.html"
admin.site.unregister(Group)
