"""What a player did with others, for the download of their data."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from engine.contract import Json
from games import policy
from games.challenges import selectors as challenges
from games.events.selectors.state import events_of as events_with
from games.friends import selectors as friends
from games.kinds.results import Result
from games.models import Player, Score

BATCH = 100


def races_of(player: Player) -> Iterator[Json]:
    seats = player.seats.filter(place__isnull=False, race__round=None).select_related(
        "race", "game", "rating_change"
    )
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
            "sent_to_you": challenge.addressee_id == player.pk,
            "game": attempt and str(attempt.uuid),
        }


def friends_of(player: Player) -> Iterator[Json]:
    for friend in _each(friends.friends_of(player)):
        yield {
            "name": friends.friend_name(friend),
            "ahead": friend.ahead,
            "behind": friend.behind,
            "level": friend.level,
            "last_met": friend.met_at.isoformat(),
        }


def events_of(player: Player) -> Iterator[Json]:
    for event in _each(events_with(player)):
        scores = Score.objects.filter(entrant__event=event, entrant__player=player)
        read = scores.values_list("round__number", "game__uuid", "place", "points")
        yield {
            "code": event.code,
            "title": event.title,
            "mode": event.mode,
            "pace": event.pace,
            "hosted_by_you": event.host_id == player.pk,
            "rounds": [
                {"round": number, "game": game and str(game), "place": place, "points": points}
                for number, game, place, points in read.order_by("round__number")
            ],
        }


def clubs_of(player: Player) -> Iterator[Json]:
    for member in player.memberships.select_related("club").order_by("pk"):
        yield {
            "code": member.club.code,
            "name": member.club.name,
            "joined": member.joined_at.isoformat(),
            "organiser": member.is_organiser,
        }


def notices_of(player: Player) -> Iterator[Json]:
    for notice in _each(player.notices.select_related("club")):
        yield {
            "text": notice.text,
            "posted": notice.created_at.isoformat(),
            "code": notice.club.code,
        }


def nicknames_of(player: Player) -> Iterator[Json]:
    named = player.nicknames.exclude(text="").select_related("race", "challenge", "event")
    for nickname in _each(named):
        yield {"nickname": nickname.text, "code": nickname.where.code}


def _each(rows: QuerySet[Any]) -> Iterator[Any]:
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:BATCH]):
        yield from batch
        last = batch[-1].pk
