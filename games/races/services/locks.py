"""The order of locks: races by id, then players by id, then any other row.

Whoever changes the seats of an unsettled race, or the owners of its games, holds the race's lock.
"""

from collections.abc import Collection
from itertools import chain

from games.database import store
from games.models import Player, Race, Seat


def lock_races(race_ids: Collection[int]) -> None:
    races = Race.objects.select_for_update(no_key=True).filter(pk__in=race_ids)
    list(races.order_by("pk").values_list("pk"))


def lock_with_players(
    race_ids: Collection[int], newcomer_id: int | None = None
) -> dict[int, Player]:
    """Locks the races and everyone in them. Returns those players, by id."""
    lock_races(race_ids)
    seated = Seat.objects.filter(race__in=race_ids).values_list("player", "game__player")
    return store.lock_players(chain([newcomer_id], *seated))
