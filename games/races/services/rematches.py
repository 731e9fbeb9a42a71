"""The next race of a series, for its racers and for whoever missed the last or came late."""

from django.db import transaction
from django.utils import timezone

from engine.text import Text
from games import policy, push
from games.kinds import variant_of
from games.models import Player, Race
from games.races.selectors.state import series_of, state_of
from games.races.services import ending, locks, rooms
from games.refusals import Code, RequestError
from games.solving import Owner


def latest_in_series(race: Race, viewer: Player | None) -> Race:
    """The last of the series to have begun. Raises `RequestError` if the viewer can't follow it."""
    if not policy.may_follow_rematches(viewer, race):
        raise RequestError(Code.FORBIDDEN, Text("A quick race’s rematch is for its players."))
    begun = series_of(race).exclude(starts_at=None).last()
    if state := ending.catch_up(begun.pk) if begun else None:
        return state.race
    raise RequestError(Code.FORBIDDEN, rooms.NOT_OVER)


def rematch(*, last: Race, player: Player, address: str, owner: Owner | None) -> Race:
    """Seats the player in the next race, which starts once everyone from the last is there."""
    room = _sit_after(last, player, address)
    rooms.start_if_all_are_back(room, owner)
    return room


@transaction.atomic
def _sit_after(last: Race, player: Player, address: str) -> Race:
    locks.lock_races([last.pk])
    state = state_of(last.pk, now := timezone.now())
    following = state.rematch if state else None
    push.race_changed(last.pk)
    if following and following.has_expired(now):
        locks.lock_races([following.race.pk])
        following.race.delete()
    elif following:
        if following.race.starts_at is None:
            rooms.join(race_id=following.race.pk, player=player)
        return following.race
    return rooms.make(
        player=player,
        variant=variant_of(last),
        minutes=last.minutes,
        address=address,
        previous=last,
    )
