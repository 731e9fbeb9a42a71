"""Ends a race. Whoever looks first after it is due settles it, once.

Locks are taken in one order: the race, then its players by id.
"""

from datetime import datetime

from django.core.cache import cache
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games import push
from games.models import Deal, Race, Seat, Standing, Status
from games.selectors.races import Phase, RaceState, state_of
from games.services import batches, ratings, store
from games.services.finish import resign


def lock_race(race_id: int, now: datetime) -> RaceState | None:
    list(Race.objects.select_for_update(no_key=True).filter(pk=race_id).values_list("pk"))
    return state_of(race_id, now)


def look(race_id: int, now: datetime | None = None) -> RaceState | None:
    """How the race stands, settled first if it is due."""
    now = now or timezone.now()
    state = state_of(race_id, now)
    if state and _is_due(state, now):
        _settle(race_id, now)
        return state_of(race_id, now)
    return state


def settle_overdue() -> bool:
    """A chore, for the races that nobody looks at. Returns whether there was one."""
    now = timezone.now()
    begun = Race.objects.filter(settled_at=None, starts_at__lte=now)
    playing = Seat.objects.filter(race=OuterRef("pk"), game__status=Status.PLAYING)
    overdue = begun.filter(Q(ends_at__lte=now) | ~Exists(playing))
    for race_id in overdue.order_by("ends_at").values_list("pk", flat=True)[: batches.GAMES]:
        # Other processes then leave it alone, and one that fails lets the rest by.
        if cache.add(f"settling:{race_id}", True, batches.STALLED_AFTER.total_seconds()):
            return look(race_id) is not None
    return False


def _is_due(state: RaceState, now: datetime) -> bool:
    return state.phase(now) == Phase.RUNNING and state.ends(now) <= now


@transaction.atomic
def _settle(race_id: int, now: datetime) -> None:
    state = lock_race(race_id, now)
    if state is None or not _is_due(state, now):
        return
    games = [racer.seat.game for racer in state.racers if racer.seat.game]
    for player_id in sorted({game.player_id for game in games}):
        store.lock_player(player_id)
    # Read again, as a last move may have been on its way in.
    state = state_of(race_id, now)
    assert state is not None
    race, end = state.race, state.ends(now)
    state = state_of(race_id, end)
    assert state is not None and race.starts_at is not None

    for racer in (racer for racer in state.racers if racer.is_playing):
        seconds = (end - race.starts_at).total_seconds()
        racer.result = racer.result._replace(status=Status.LOST, seconds=seconds)
        if (game := racer.seat.game) and (player := store.lock_player(game.player_id)):
            resign(player, game, end)
            push.game_changed(game.pk)
    seats = [racer.seat for racer in state.racers]
    for racer, place in zip(state.racers, state.places(), strict=True):
        racer.seat.place, racer.seat.result = place, list(racer.result)
        racer.seat.save(update_fields=["place", "result"])
    # A rating can't be taken back, so a first place that is held for its speed gives none.
    race.rated &= all(
        seat.player and seat.game and (seat.place != 1 or seat.game.standing == Standing.GOOD)
        for seat in seats
    )
    if race.rated:
        ratings.rate(race, seats, end)
    race.settled_at = end
    race.save(update_fields=["rated", "settled_at"])
    Deal.objects.filter(race=race).update(sealed_until=end)
    push.race_changed(race_id)
