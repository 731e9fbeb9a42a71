from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import policy
from games.admin import player_pages
from games.admin.base import StaffAdmin, moderator
from games.models import Player
from games.moderation.services.moderation import set_banned, set_staff

_TOOLS = (
    ("rename", _("Rename"), player_pages.rename, policy.may_rename),
    ("reset", _("Reset link"), player_pages.reset_link, policy.may_reset_password),
    ("delete", _("Delete"), player_pages.delete, policy.may_delete),
)


@admin.register(Player)
class PlayerAdmin(StaffAdmin):
    list_display = ("username", "links", "is_allowed_in", "is_guest", "is_staff", "date_joined")
    list_filter = ("is_guest", "is_active", "is_staff", "is_bot", "is_hidden")
    search_fields = ("username", "email")
    ordering = ("-id",)
    fields = (*list_display, "email", "is_hidden", "is_bot", "last_login")
    readonly_fields = tuple(name for name in fields if name != "is_staff")
    actions = ("ban", "lift_ban")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Lets only superusers edit, as all that can be edited is who is staff."""
        is_editable = obj is None or not (obj.is_guest or obj == request.user)
        return is_editable and moderator(request).is_superuser

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        set_staff(player=obj, is_staff=obj.is_staff)

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        pages = [
            path(f"<int:pk>/{name}/", guarded(view), name=f"games_player_{name}")
            for name, _label, view, _may in _TOOLS
        ]
        return pages + super().get_urls()

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        player = context["original"]
        context["tools"] = [
            (label, reverse(f"admin:games_player_{name}", args=[player.pk]))
            for name, label, _view, may in _TOOLS
            if may(moderator(request), player)
        ]
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("not banned"), boolean=True)
    def is_allowed_in(self, player: Player) -> bool:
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
        self._set(request, queryset, banned=True)

    @admin.action(description=_("Lift the ban"))
    def lift_ban(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        self._set(request, queryset, banned=False)

    def _set(self, request: HttpRequest, players: QuerySet[Player], banned: bool) -> None:
        changed, staff = 0, moderator(request)
        for player in players:
            if policy.may_ban(staff, player):
                changed += set_banned(moderator=staff, player=player, banned=banned)
            else:
                message = gettext("Only another superuser can do that to %(name)s, who is staff.")
                self.message_user(request, message % {"name": player.username}, messages.ERROR)
        self.message_user(request, gettext("Players changed: %(count)s.") % {"count": changed})
