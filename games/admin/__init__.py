"""The admin. Any member of staff may look and moderate; nobody may edit a game."""

from django.contrib import admin
from django.contrib.auth.models import Group
from django.utils.translation import gettext_lazy as _

from games.admin import games, log, players

__all__ = ["games", "log", "players"]

admin.site.site_header = admin.site.site_title = _("Patience administration")
admin.site.unregister(Group)
