"""The one writer of ratings. The caller holds the lock of the race and of its players."""

from datetime import datetime, timedelta
from typing import Any

from openskill.models import PlackettLuce

from games import limits, policy
from games.models import Player, Race, Rating, RatingChange, Seat
from games.selectors.ratings import FIRST_POINTS

POINTS_A_MU = 30

_MODEL = PlackettLuce()


def may_be_rated(first: Player, second: Player, now: datetime) -> bool:
    """Races still under way count too, so that the limit can't be outrun."""
    if first.is_guest or second.is_guest:
        return False
    midnight = policy.end_of(policy.day_of(now) - timedelta(1))
    today = first.seats.filter(race__rated=True, race__starts_at__gte=midnight)
    return today.filter(race__seats__player=second).count() < limits.RATED_TOGETHER_A_DAY


def rate(race: Race, seats: list[Seat], now: datetime) -> None:
    where: dict[str, Any] = {"kind": race.kind, "mode": race.mode}
    before = [Rating.objects.filter(player=seat.player_id, **where).first() for seat in seats]
    teams = [[_MODEL.rating(old.mu, old.sigma) if old else _MODEL.rating()] for old in before]
    after = _MODEL.rate(teams, ranks=[seat.place or 0 for seat in seats])
    for seat, old, (new,) in zip(seats, before, after, strict=True):
        points = round(FIRST_POINTS + POINTS_A_MU * (new.mu - _MODEL.mu))
        skill = {"mu": new.mu, "sigma": new.sigma, "points": points}
        skill["races"] = old.races + 1 if old else 1
        change = points - (old.points if old else FIRST_POINTS)
        whose = {"player": seat.player, **where}
        RatingChange.objects.create(seat=seat, change=change, at=now, **whose, **skill)
        Rating.objects.update_or_create(defaults=skill, **whose)
