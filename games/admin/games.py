import re
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import policy
from games.admin.base import StaffAdmin, moderator
from games.kinds import KINDS, home_kind, title_of, variant_of
from games.models import Game, HeldWin, Origin, Player, Report, Standing
from games.moderation.selectors import to_check
from games.moderation.services.moderation import judge

# An id, or its start: alone, after the kind as the lists show it, or in any address of the game.
_GAME_ID = re.compile(r"(?:\w+ +|.*/games/)?([0-9a-f]{8}[0-9a-f-]*)(?:[/?#].*)?", re.IGNORECASE)


def _having_id(term: str) -> Q:
    """Matches the games whose id starts with this text.

    It asks for a range, as the index can't serve a search by prefix.
    """
    found = _GAME_ID.fullmatch(term.removeprefix("urn:uuid:").strip("{}"))
    if not found or len(digits := found[1].replace("-", "")) > 32:
        return Q(pk__in=[])
    return Q(uuid__range=[UUID(digits.ljust(32, filler)) for filler in "0f"])


class _ExactFilter(admin.SimpleListFilter):
    """Filters a text column by fixed choices.

    Django's own filter for a text column would scan the table for its values.
    """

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


class VariantFilter(_ExactFilter):
    title = _("variant")
    parameter_name = "mode"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        # The first kind's variants, until another kind is chosen: pegs have one for each puzzle.
        kind = KINDS.get(request.GET.get("kind", "")) or home_kind()
        return [(variant.id, variant.name) for variant in kind.variants]


@admin.register(Game)
class GameAdmin(StaffAdmin):
    list_display = (
        "__str__",
        "open_link",
        "player",
        "variant_name",
        "status",
        "score",
        "moves",
        "marks",
        "dealt",
    )
    list_filter = (KindFilter, VariantFilter, "status", "assisted", "created_at", "standing")
    ordering = ("-created_at", "-id")
    sortable_by = ("dealt",)
    search_fields = ("uuid",)
    search_help_text = _("A whole username, or a game’s id, short id or address.")
    # No snapshot and no deal: they would show staff the hidden cards of their own game.
    fields = (
        *list_display[1:],
        "kind",
        "origin",
        "started_at",
        "finished_at",
        "seconds",
        "playing_seconds",
        "longest_pause",
        "version",
        "revision",
    )
    actions = ("strike", "clear")
    list_select_related = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        games: QuerySet[Game] = super().get_queryset(request)
        return games.exclude(origin=Origin.TRAINING).defer("snapshot").prefetch_related("player")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        player = Player.objects.named(term).first()
        return queryset.filter(_having_id(term) | (Q(player=player) if player else Q())), False

    @admin.display(description=_("variant"))
    def variant_name(self, game: Game) -> str:
        return title_of(variant_of(game))

    @admin.display(description=_("notes"))
    def marks(self, game: Game) -> str:
        marks = [gettext("Assisted")] * game.assisted
        marks += [game.get_standing_display()] * (game.standing != Standing.GOOD)
        return ", ".join(marks) or "–"

    @admin.display(description=_("dealt"), ordering="created_at")
    def dealt(self, game: Game) -> str:
        return f"{timezone.localtime(game.created_at):%Y-%m-%d %H:%M}"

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
        self._set(request, queryset, Standing.STRUCK)

    @admin.action(description=_("Clear for the leaderboards"))
    def clear(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        self._set(request, queryset, Standing.GOOD)

    def _set(self, request: HttpRequest, games: QuerySet[Game], to: Standing) -> None:
        staff = moderator(request)
        allowed = [game for game in games if policy.may_judge(staff, game)]
        changed = judge(moderator=staff, games=allowed, standing=to)
        message = gettext(
            "Games changed: %(count)s. Unfinished games, and your own, are left as they are."
        )
        self.message_user(request, message % {"count": changed})


@admin.register(HeldWin)
class GamesToCheckAdmin(GameAdmin):
    list_display = ("__str__", "open_link", "player", "variant_name", "moves", "timing", "reasons")  # type: ignore[assignment]
    list_filter = ()  # type: ignore[assignment]
    fields = ("reasons", *GameAdmin.fields)  # type: ignore[assignment]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        reports = Report.objects.filter(is_open=True).select_related("reporter").order_by("id")
        games = to_check(super().get_queryset(request))
        return games.prefetch_related(Prefetch("reports", reports))

    @admin.display(description=_("time"))
    def timing(self, game: Game) -> str:
        times = {"seconds": round(game.seconds), "pause": round(game.longest_pause)}
        return gettext("%(seconds)s s; longest pause %(pause)s s") % times

    @admin.display(description=_("why it is here"))
    def reasons(self, game: Game) -> str:
        reasons = [game.get_standing_display()] * (game.standing == Standing.HELD)
        for report in game.reports.all():
            by = gettext("Reported by %(name)s") % {"name": report.reporter or "–"}
            reasons.append(f"{by} · {report.reason}" if report.reason else by)
        return format_html_join(mark_safe("<br>"), "{}", ((reason,) for reason in reasons))
