"""A player's races and challenges, for the download of their data."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from engine.contract import Json
from games import policy
from games.challenges import selectors as challenges
from games.kinds.results import Result
from games.models import Player

BATCH = 100


def races_of(player: Player) -> Iterator[Json]:
    seats = player.seats.filter(place__isnull=False).select_related("race", "game", "rating_change")
    for seat in _each(seats.defer("script", "game__snapshot")):
        race, rating = seat.race, getattr(seat, "rating_change", None)
        yield {
            "code": race.code,
            "mode": race.mode,
            "started": race.starts_at.isoformat(),
            "game": seat.game and str(seat.game.uuid),
            "place": seat.place,
            "result": Result(*seat.result)._asdict(),
            "rating": rating and {"points": rating.points, "change": rating.change},
        }


def challenges_of(player: Player) -> Iterator[Json]:
    for challenge in _each(challenges.challenges_of(player).select_related("deal")):
        attempt = policy.attempt_at(challenge, player)
        yield {
            "code": challenge.code,
            "mode": challenge.deal.mode,
            "closes": challenge.closes_at.isoformat(),
            "made_by_you": challenge.maker_id == player.pk,
            "game": attempt and str(attempt.uuid),
        }


def _each(rows: QuerySet[Any]) -> Iterator[Any]:
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:BATCH]):
        yield from batch
        last = batch[-1].pk
