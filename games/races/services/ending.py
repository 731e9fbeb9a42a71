"""Ends a race. Whoever looks first after it is due settles it, once."""

from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games import push
from games.database import batches
from games.friends import services as friends
from games.models import Deal, Game, Race, Seat, Status
from games.play.services.finish import resign
from games.races.selectors.state import Phase, RaceState, state_of
from games.races.services import locks, ratings


def catch_up(race_id: int, now: datetime | None = None) -> RaceState | None:
    """How the race stands, settled first if it is due."""
    now = now or timezone.now()
    state = state_of(race_id, now)
    if state and _is_due(state, now):
        _settle(race_id, now)
        return state_of(race_id, now)
    return state


def settle_if_due(race_id: int, now: datetime | None = None) -> bool:
    """Returns whether the race is settled. It reads no game while someone still plays."""
    now, race = now or timezone.now(), Race.objects.filter(pk=race_id)
    playing = {"seats__game__status": Status.PLAYING, "seats__player__is_active": True}
    if race.filter(ends_at__gt=now, **playing).exists():
        return False
    _settle(race_id, now)
    return race.filter(settled_at__isnull=False).exists()


@transaction.atomic
def cut_short(race_id: int) -> None:
    """Ends a race now, with the places as they stand. In its countdown, it is called off."""
    locks.lock_with_players([race_id])
    race, now = Race.objects.get(pk=race_id), timezone.now()
    if race.settled_at is None and race.starts_at and now < race.starts_at:
        call_off(race, now)
    else:
        Race.objects.filter(pk=race_id, settled_at=None, ends_at__gt=now).update(ends_at=now)
        _settle(race_id, now)


def overdue_race_ids() -> list[int]:
    """The races that are due to be settled, and that nobody has visited."""
    now = timezone.now()
    begun = Race.objects.filter(settled_at=None, starts_at__lte=now)
    playing = Seat.objects.filter(race=OuterRef("pk"), game__status=Status.PLAYING)
    overdue = begun.filter(Q(ends_at__lte=now) | ~Exists(playing))
    return list(overdue.order_by("ends_at").values_list("pk", flat=True)[: batches.GAMES])


def call_off(race: Race, now: datetime) -> None:
    """Ends a race in its countdown, and drops its games, which nobody has seen.

    The caller holds the locks of the race and its players.
    """
    Game.objects.filter(seat__race=race).delete()
    race.rated = False
    _close(race, now)


def _is_due(state: RaceState, now: datetime) -> bool:
    return state.phase(now) == Phase.RUNNING and state.ends(now) <= now


@transaction.atomic
def _settle(race_id: int, now: datetime) -> None:
    players = locks.lock_with_players([race_id])
    state = state_of(race_id, now)
    if state is None or not _is_due(state, now):
        return
    race, end = state.race, state.ends(now)
    state = state_of(race_id, end)
    assert state is not None and race.starts_at is not None

    for racer in (racer for racer in state.racers if racer.is_playing):
        seconds = (end - race.starts_at).total_seconds()
        racer.result = racer.result._replace(status=Status.LOST, seconds=seconds)
        if game := racer.seat.game:
            resign(players[game.player_id], game, end)
            push.game_changed(game.pk)
    for racer, place in zip(state.racers, state.places(), strict=True):
        seat = racer.seat
        seat.place, seat.result, seat.has_left = place, list(racer.result), racer.has_left
        seat.save(update_fields=["place", "result", "has_left"])
    if race.rated:
        seats = [racer.seat for racer in state.racers]
        race.why_unrated = ratings.why_unrated_at_end(seats)
        race.rated = not race.why_unrated
        if race.rated:
            ratings.rate(race, seats, end)
    if not hasattr(race, "round"):
        placed = (racer.seat for racer in state.racers)
        parts = [friends.Part(it.player, it.number, it.place) for it in placed if it.player]
        friends.count(race, parts, end)
    _close(race, end)


def _close(race: Race, end: datetime) -> None:
    race.settled_at = end
    race.save(update_fields=["rated", "why_unrated", "settled_at"])
    Deal.objects.filter(race=race).update(sealed_until=end)
    push.race_changed(race.pk)
