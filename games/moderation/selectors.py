"""What the admin's first page shows."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, QuerySet

from games import policy
from games.models import Game, Origin, Player, Report, Standing

DAYS = 30


class Activity(NamedTuple):
    day: date
    """The last day, if it covers several."""
    players: int
    games: int


def to_check(games: QuerySet[Game]) -> QuerySet[Game]:
    """Held wins and reported games. As a union, each half is found through its index."""
    held = Game.objects.filter(standing=Standing.HELD).values("pk")
    reported = Report.objects.filter(is_open=True).values("game_id")
    return games.filter(pk__in=held.union(reported))


def activity(last_day: date, days: int = 1) -> Activity:
    """The games dealt on those days that have a move, and the players who made them."""
    games = Game.objects.filter(
        created_at__gte=policy.end_of(last_day - timedelta(days)),
        created_at__lt=policy.end_of(last_day),
        started_at__isnull=False,
    ).exclude(origin=Origin.TRAINING)
    counts = games.aggregate(players=Count("player", distinct=True), games=Count("pk"))
    return Activity(last_day, **counts)


def recent_days() -> list[Activity]:
    today = policy.today()
    return [activity(today - timedelta(back)) for back in reversed(range(DAYS))]


def new_accounts() -> int:
    since = policy.end_of(policy.today() - timedelta(DAYS))
    return Player.objects.filter(is_guest=False, is_bot=False, date_joined__gte=since).count()
