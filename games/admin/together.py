"""Races and challenges. Their replays follow the same policy as any other."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.admin.base import StaffAdmin
from games.challenges.selectors import attempts
from games.kinds import title_of, variant_of
from games.models import Challenge, Game, Player, Race
from games.names import Shared


def _with_replay(name: object, game: Game | None) -> str:
    if game is None:
        return format_html("{}", name)
    url = reverse("replay", args=[game.uuid])
    return format_html(
        '{} · {} · <a href="{}">{}</a>', name, game.get_status_display(), url, gettext("Replay")
    )


def _lines(lines: list[str]) -> str:
    return format_html_join(mark_safe("<br>"), "{}", ((line,) for line in lines))


class SharedDealAdmin(StaffAdmin):
    ordering = ("-id",)
    search_fields = ("code",)
    search_help_text = _("A whole username, or a code or its address.")

    def played_by(self, player: Player) -> Q:
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        if player := Player.objects.named(term).first():
            return queryset.filter(self.played_by(player)), False
        code = term.rstrip("/").rpartition("/")[2]
        return queryset.filter(code=code) if code.isalnum() else queryset.none(), False

    @admin.display(description=_("page"))
    def page(self, shared: Shared) -> str:
        return format_html('<a href="{}">{}</a>', shared.get_absolute_url(), shared.code[:8])


@admin.register(Race)
class RaceAdmin(SharedDealAdmin):
    list_display = ("__str__", "page", "variant", "racers", "is_quick", "rated", "settled_at")
    list_filter = ("is_quick", "rated")
    fields = (*list_display[1:], "minutes", "created_at", "starts_at")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Race]:
        races: QuerySet[Race] = super().get_queryset(request)
        return races.prefetch_related("seats__player", "seats__game")

    def played_by(self, player: Player) -> Q:
        return Q(pk__in=player.seats.values("race"))

    @admin.display(description=_("variant"))
    def variant(self, race: Race) -> str:
        return title_of(variant_of(race))

    @admin.display(description=_("players"))
    def racers(self, race: Race) -> str:
        return _lines(
            [
                _with_replay(f"{seat.place or '–'}. {seat.player or seat.bot or '–'}", seat.game)
                for seat in race.seats.all()
            ]
        )


@admin.register(Challenge)
class ChallengeAdmin(SharedDealAdmin):
    list_display = ("__str__", "page", "variant", "maker", "sent_to", "created_at", "closes_at")
    list_select_related = ("maker", "addressee", "deal")
    fields = (*list_display[1:], "players")

    def played_by(self, player: Player) -> Q:
        return Q(maker=player) | Q(addressee=player) | Q(deal__in=player.games.values("deal"))

    @admin.display(description=_("variant"))
    def variant(self, challenge: Challenge) -> str:
        return title_of(variant_of(challenge.deal))

    @admin.display(description=_("sent to"))
    def sent_to(self, challenge: Challenge) -> Player | None:
        return challenge.addressee

    @admin.display(description=_("players"))
    def players(self, challenge: Challenge) -> str:
        games = attempts(challenge).select_related("player").defer("snapshot").order_by("pk")
        return _lines([_with_replay(game.player, game) for game in games])
