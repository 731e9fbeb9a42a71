"""The one writer of ratings. The caller holds the lock of the race and of its players."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from openskill.models import PlackettLuce

from games import limits, policy
from games.models import Race, Rating, RatingChange, Seat, Standing, WhyUnrated
from games.races.selectors.ratings import FIRST_POINTS, MOVES_TO_BE_RATED

POINTS_A_MU = 30

_MODEL = PlackettLuce()


def why_unrated_at_start(
    race: Race, seats: list[Seat], *, is_stand_in: bool, at_one_address: bool, now: datetime
) -> str:
    """Returns a `WhyUnrated`, or an empty string if the race starts as a rated one."""
    if not race.is_quick:
        return WhyUnrated.NOT_PAIRED
    first, second = (seat.player for seat in seats if seat.player)
    if first.is_guest or second.is_guest:
        return WhyUnrated.GUEST
    if at_one_address and settings.RATE_LIMITS:
        return WhyUnrated.ONE_ADDRESS
    # Races still under way count too, so that the limit can't be outrun.
    midnight = policy.end_of(policy.day_of(now) - timedelta(1))
    today = first.seats.filter(race__rated=True, race__starts_at__gte=midnight)
    if today.filter(race__seats__player=second).count() >= limits.RATED_TOGETHER_A_DAY:
        return WhyUnrated.TOO_OFTEN
    return WhyUnrated.STAND_IN if is_stand_in else ""


def why_unrated_at_end(seats: list[Seat]) -> str:
    """Returns a `WhyUnrated`, or an empty string if these places are to be rated."""
    winners = [seat.game for seat in seats if seat.place == 1 and seat.game and not seat.has_left]
    if not winners:
        return WhyUnrated.ALL_LEFT
    if any(game.moves < MOVES_TO_BE_RATED for game in winners):
        return WhyUnrated.FEW_MOVES
    # A rating can't be taken back, so it can't wait for staff to clear the game.
    if any(game.standing != Standing.GOOD for game in winners):
        return WhyUnrated.IN_DOUBT
    return ""


def skill_of(race: Race, seat: Seat) -> list[float]:
    """The player's mu and sigma. For a deleted player, the seat's copy from the start."""
    rating = _rating_of(race, seat)
    return [rating.mu, rating.sigma] if rating else seat.skill or [_MODEL.mu, _MODEL.sigma]


def rate(race: Race, seats: list[Seat], now: datetime) -> None:
    teams = [[_MODEL.create_rating(skill_of(race, seat))] for seat in seats]
    after = _MODEL.rate(teams, ranks=[seat.place or 0 for seat in seats])
    for seat, (new,) in zip(seats, after, strict=True):
        if seat.player is None:
            continue
        old = _rating_of(race, seat)
        points = round(FIRST_POINTS + POINTS_A_MU * (new.mu - _MODEL.mu))
        skill = {"mu": new.mu, "sigma": new.sigma, "points": points}
        skill["races"] = old.races + 1 if old else 1
        change = points - (old.points if old else FIRST_POINTS)
        whose: dict[str, Any] = {"player": seat.player, "kind": race.kind, "mode": race.mode}
        RatingChange.objects.create(seat=seat, change=change, at=now, **whose, **skill)
        Rating.objects.update_or_create(defaults=skill, **whose)


def _rating_of(race: Race, seat: Seat) -> Rating | None:
    return Rating.objects.filter(player=seat.player_id, kind=race.kind, mode=race.mode).first()
