"""Clubs and their notices, whose words staff may edit or remove."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.admin.texts import TextAdmin
from games.models import Club, Notice


@admin.register(Club)
class ClubAdmin(TextAdmin):
    text_field = "name"
    list_display = ("name", "created_at")
    fields = (*list_display, "players")
    search_fields = ("name", "=memberships__player__username")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        clubs: QuerySet[Club] = super().get_queryset(request)
        return clubs.exclude(name="")

    @admin.display(description=_("players"))
    def players(self, club: Club) -> str:
        return ", ".join(
            f"{each.player} ({gettext('organiser')})" if each.is_organiser else str(each.player)
            for each in club.members.select_related("player")
        )


@admin.register(Notice)
class NoticeAdmin(TextAdmin):
    text_field = "text"
    list_display = ("text", "author", "club", "created_at")
    list_select_related = ("author", "club")
    fields = list_display
    search_fields = ("=author__username",)
