"""A club's members by name, its notices, its events and its monthly table."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from games import policy
from games.kinds.results import places
from games.models import Club, Event, Member, Notice, Player, Round, Score
from games.names import Name, name_of


class Listed(NamedTuple):
    member: Member
    name: Name


class Row(NamedTuple):
    place: int
    name: Name
    points: int
    rounds: int
    wins: int


def members_of(club: Club) -> dict[int, Listed]:
    """By player's id."""
    members = club.members.select_related("player").defer("player__preferences")
    return {each.player_id: Listed(each, name_of(each.player, each.number)) for each in members}


def invited_to(code: str) -> Club | None:
    """The club whose invitation this is, unless all its members are banned."""
    club = Club.objects.filter(invitation=code).first()
    return club if club and club.members.exists() else None


def notices_of(club: Club) -> QuerySet[Notice]:
    """The latest first, less those of banned players."""
    return club.notices.filter(author__is_active=True).order_by("-pk")


def events_to_join(player: Player) -> QuerySet[Event]:
    """The unfinished events of the player's clubs, in which they have had no part."""
    events = Event.objects.filter(club__memberships__player=player, due_at__isnull=False)
    return events.exclude(entrants__player=player)


def months_of(club: Club) -> list[date]:
    """The first days of this month and of those in which a round closed, the latest first."""
    closed = Round.objects.filter(event__club=club).exclude(scores=None)
    moments = closed.datetimes("closed_at", "month", tzinfo=timezone.get_default_timezone())
    return sorted({policy.today().replace(day=1), *map(policy.day_of, moments)}, reverse=True)


def table_of(club: Club, month: date, members: dict[int, Listed]) -> list[Row]:
    """Adds up the members' points in the rounds that closed in the month. Ties go to more wins."""
    following = (month + timedelta(31)).replace(day=1)
    start, end = (policy.end_of(first - timedelta(1)) for first in (month, following))
    scores = Score.objects.filter(
        round__event__club=club,
        round__closed_at__gte=start,
        round__closed_at__lt=end,
        entrant__is_removed=False,
        entrant__player__in=members,
    )
    sums = scores.values_list("entrant__player").annotate(
        total=Sum("points"), rounds=Count("pk"), wins=Count("pk", filter=Q(is_win=True))
    )
    ranks = places([(-points, -wins) for _, points, _, wins in sums])
    return sorted(
        Row(place, members[player_id].name, points, rounds, wins)
        for (player_id, points, rounds, wins), place in zip(sums, ranks, strict=True)
    )
