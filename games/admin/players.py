from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import policy
from games.admin.base import StaffAdmin, moderator
from games.models import Player
from games.services import totals
from games.services.moderation import set_banned


@admin.register(Player)
class PlayerAdmin(StaffAdmin):
    list_display = ("username", "links", "in_good_standing", "is_guest", "is_staff", "date_joined")
    list_filter = ("is_guest", "is_active", "is_staff", "is_bot", "is_hidden")
    search_fields = ("username", "email")
    ordering = ("-id",)
    fields = (*list_display, "email", "is_hidden", "is_bot", "last_login")
    readonly_fields = tuple(name for name in fields if name != "is_staff")
    actions = ("ban", "lift_ban")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """All that can be edited is who is staff, which is for superusers to say."""
        is_editable = obj is None or not (obj.is_guest or obj == request.user)
        return is_editable and moderator(request).is_superuser

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        obj.save(update_fields=["is_staff"])
        # Staff don't rank on the daily boards.
        totals.rebuild(obj.pk)

    @admin.display(description=_("not banned"), boolean=True)
    def in_good_standing(self, player: Player) -> bool:
        return player.is_active

    @admin.display(description=_("games"))
    def links(self, player: Player) -> str:
        return format_html(
            '<a href="{}?{}">{}</a> · <a href="{}">{}</a>',
            reverse("admin:games_game_changelist"),
            urlencode({"q": player.username}),
            gettext("Games"),
            reverse("player", args=[player.username]),
            gettext("Stats"),
        )

    @admin.action(description=_("Ban"))
    def ban(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        self._set(request, queryset, banned=True, note="Banned")

    @admin.action(description=_("Lift the ban"))
    def lift_ban(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        self._set(request, queryset, banned=False, note="Ban lifted")

    def _set(
        self, request: HttpRequest, players: QuerySet[Player], banned: bool, note: str
    ) -> None:
        changed, staff = 0, moderator(request)
        for player in players:
            if policy.may_ban(staff, player):
                changed += set_banned(moderator=staff, player=player, banned=banned, note=note)
            else:
                message = gettext("Only another superuser can do that to %(name)s, who is staff.")
                self.message_user(request, message % {"name": player.username}, messages.ERROR)
        self.message_user(request, gettext("Players changed: %(count)s.") % {"count": changed})
