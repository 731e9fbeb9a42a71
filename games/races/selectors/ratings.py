"""Ratings, and a player's past races."""

from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet

from games.kinds import winnable_variants
from games.kinds.base import Variant
from games.models import Player, Rating, RatingChange, Seat
from games.names import with_names

FIRST_POINTS = 1500
PROVISIONAL_RACES = 5
MOVES_TO_BE_RATED = 10
PAGE_SIZE = 25
CHART_POINTS = 60
RACES_LISTED = 10


@dataclass(frozen=True)
class RatingHistory:
    variant: Variant
    changes: list[RatingChange]
    """The latest ones, oldest first."""

    @property
    def latest(self) -> RatingChange:
        return self.changes[-1]

    @property
    def is_provisional(self) -> bool:
        return is_provisional(self.latest.races)


def is_provisional(races: int) -> bool:
    return races < PROVISIONAL_RACES


def ranked(variant: Variant, among: list[int] | None = None) -> QuerySet[Rating]:
    listed = Rating.objects.filter(player__is_active=True, player__is_hidden=False)
    if among is not None:
        listed = listed.filter(player__in=among)
    settled = listed.filter(kind=variant.kind, mode=variant.id, races__gte=PROVISIONAL_RACES)
    return settled.select_related("player").order_by("-points", "pk")


def rank_of(rating: Rating, variant: Variant, among: list[int] | None = None) -> int:
    ahead = ranked(variant, among).filter(points__gte=rating.points)
    return ahead.exclude(points=rating.points, pk__gte=rating.pk).count() + 1


def histories(player: Player) -> list[RatingHistory]:
    rated = set(player.ratings.values_list("kind", "mode"))
    found = []
    for variant in (each for each in winnable_variants() if (each.kind, each.id) in rated):
        changes = player.rating_changes.filter(kind=variant.kind, mode=variant.id)
        found.append(RatingHistory(variant, list(changes.order_by("-races")[:CHART_POINTS])[::-1]))
    return found


def latest_seats(player: Player) -> list[Seat]:
    seats = player.seats.filter(place__isnull=False).select_related(
        "race__round__event", "rating_change"
    )
    rivals = Seat.objects.select_related("player").defer("script").order_by("number")
    listed = seats.defer("script").prefetch_related(Prefetch("race__seats", with_names(rivals)))
    return list(listed.order_by("-pk")[:RACES_LISTED])
