from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import policy
from games.admin.base import StaffAdmin, moderator
from games.kinds import KINDS
from games.models import Game, HeldWin, Player, Standing
from games.services.moderation import set_standing


class _ExactFilter(admin.SimpleListFilter):
    """Django's own filter for a text column would scan the table for its values."""

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        value = self.value()
        if not value:
            return queryset
        is_known = value in dict(self.lookup_choices)
        return queryset.filter(**{str(self.parameter_name): value}) if is_known else queryset.none()


class KindFilter(_ExactFilter):
    title = _("game")
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(kind.id, kind.name) for kind in KINDS.values()]


class ModeFilter(_ExactFilter):
    title = _("mode")
    parameter_name = "mode"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        # The first kind's modes, until another kind is chosen: pegs have one for each puzzle.
        kind = KINDS.get(request.GET.get("kind", "")) or next(iter(KINDS.values()))
        return list(kind.modes().items())


@admin.register(Game)
class GameAdmin(StaffAdmin):
    list_display = (
        "__str__",
        "open_link",
        "player",
        "mode_name",
        "status",
        "score",
        "moves",
        "marks",
        "dealt",
    )
    list_filter = (KindFilter, ModeFilter, "status", "assisted", "created_at", "standing")
    ordering = ("-created_at", "-id")
    sortable_by = ("dealt",)
    search_fields = ("uuid",)
    search_help_text = _("A whole username, or a game’s id.")
    # No snapshot and no deal: they would show staff the hidden cards of their own game.
    fields = (
        *list_display[1:],
        "kind",
        "origin",
        "started_at",
        "finished_at",
        "seconds",
        "playing_seconds",
        "version",
        "revision",
    )
    actions = ("strike", "clear")
    list_select_related = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        games: QuerySet[Game] = super().get_queryset(request)
        return games.defer("snapshot").prefetch_related("player")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        try:
            return queryset.filter(uuid=UUID(term)), False
        except ValueError:
            player = Player.objects.named(term).first()
            return queryset.filter(player=player) if player else queryset.none(), False

    @admin.display(description=_("mode"))
    def mode_name(self, game: Game) -> str:
        return KINDS[game.kind].mode_name(game.mode)

    @admin.display(description=_("notes"))
    def marks(self, game: Game) -> str:
        marks = [gettext("Assisted")] * game.assisted
        marks += [game.get_standing_display()] * (game.standing != Standing.GOOD)
        return ", ".join(marks) or "–"

    @admin.display(description=_("dealt"), ordering="created_at")
    def dealt(self, game: Game) -> str:
        return f"{game.created_at:%Y-%m-%d %H:%M}"

    @admin.display(description=_("replay"))
    def open_link(self, game: Game) -> str:
        link = '<a href="{}">{}</a>'
        replay = format_html(link, reverse("replay", args=[game.uuid]), gettext("Replay"))
        if game.is_finished:
            return replay
        watch = format_html(link, reverse("watch", args=[game.uuid]), gettext("Watch live"))
        return format_html("{}<br>{}", replay, watch)

    @admin.action(description=_("Strike from the leaderboards"))
    def strike(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        self._set(request, queryset, Standing.STRUCK, "Struck from the leaderboards")

    @admin.action(description=_("Clear for the leaderboards"))
    def clear(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        self._set(request, queryset, Standing.GOOD, "Cleared for the leaderboards")

    def _set(self, request: HttpRequest, games: QuerySet[Game], to: Standing, note: str) -> None:
        changed = sum(
            set_standing(moderator=moderator(request), game=game, standing=to, note=note)
            for game in games
            if policy.may_judge(moderator(request), game)
        )
        message = gettext(
            "Games changed: %(count)s. Unfinished games, and your own, are left as they are."
        )
        self.message_user(request, message % {"count": changed})


@admin.register(HeldWin)
class HeldWinAdmin(GameAdmin):
    list_display = ("__str__", "open_link", "player", "mode_name", "moves", "seconds", "dealt")  # type: ignore[assignment]
    list_filter = ()  # type: ignore[assignment]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).filter(standing=Standing.HELD)
