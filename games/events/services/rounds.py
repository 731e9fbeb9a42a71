"""Opens and closes rounds. Whoever looks first after one is due does so, once.

An event's lock comes before those of its race and its players.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from engine.text import Text
from games import limits, push
from games.challenges import services as challenges
from games.database import batches, store
from games.events.selectors.state import EventState, games_of, opening_of, playing, state_of
from games.events.services import points
from games.kinds import variant_of
from games.models import Challenge, Entrant, Event, Player, Race, Round, Seat
from games.play.services.finish import resign
from games.races.services import ending, starting
from games.refusals import Code, RequestError

IDLE_AFTER = timedelta(hours=limits.IDLE_EVENT_HOURS)
OVER = Text("This event is over.")
_INSTANT = timedelta(microseconds=1)


def lock(event_id: int) -> Event:
    return Event.objects.select_for_update(no_key=True).get(pk=event_id)


def overdue_event_ids() -> list[int]:
    overdue = Event.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    return list(overdue.values_list("pk", flat=True)[: batches.GAMES])


def catch_up(event_id: int, now: datetime | None = None) -> EventState | None:
    """How the event stands, once it has done all that is due. None if it has been dropped."""
    now, events = now or timezone.now(), Event.objects.select_related("host").filter(pk=event_id)
    if (event := events.first()) is None:
        return None
    return state_of(events.get() if move_on(event, now) else event, now)


def move_on(event: Event, now: datetime) -> bool:
    """Closes the round that has ended, and opens any that is due. Returns whether it had to."""
    if event.due_at is None:
        return False
    race_id = event.rounds.filter(closed_at=None).values_list("race", flat=True).first()
    if not (race_id and ending.settle_if_due(race_id, now)) and now < event.due_at:
        return False
    with transaction.atomic():
        event = lock(event.pk)
        _close_if_ended(event, now)
        if event.is_live and event.due_at and event.due_at <= now and not _open_round(event):
            _set_due(event, None)
    if not event.is_live and event.due_at and event.due_at <= now:
        # With no winnable deal ready, the next look tries again.
        with suppress(RequestError):
            _open_by_the_clock(event, now)
    return True


def start_next(*, event: Event, player: Player, number: int | None = None) -> None:
    """Starts the next live round, unless one is open or the next is no longer `number`."""
    state = catch_up(event.pk)
    assert state is not None
    if state.event.is_over:
        raise RequestError(Code.FINISHED, OVER)
    if not event.is_live:
        raise RequestError(Code.FORBIDDEN, Text("This event’s rounds open and close by the clock."))
    if not state.may_start(player.pk, state.read_at):
        check_host(event, player)
    if state.open_round or number not in (None, state.round_number + 1):
        return
    with starting.preparing(variant_of(event), event.level) as prepared:
        start(event.pk, state.round_number + 1, prepared)


@transaction.atomic
def start(
    event_id: int, number: int, prepared: starting.Preparation, now: datetime | None = None
) -> None:
    """Starts a live round as a race among the entrants, unless someone else just has."""
    event = lock(event_id)
    if event.is_over or event.rounds.filter(number=number).exists():
        return
    if not (entrants := _lock_entrants(event)):
        raise RequestError(Code.ILLEGAL, Text("Nobody has joined yet."))
    race = Race.objects.create(kind=event.kind, mode=event.mode, minutes=event.minutes)
    seats = [Seat(race=race, number=each.number, player=each.player) for each in entrants]
    starting.begin(race, Seat.objects.bulk_create(seats), prepared, now or timezone.now())
    event.rounds.create(number=number, race=race)
    _set_due(event, race.ends_at)


@transaction.atomic
def end_round(*, event: Event, player: Player, number: int | None = None) -> None:
    """Ends a live round early, unless it has ended already or is no longer `number`."""
    check_host(event := lock(event.pk), player)
    current = _open_round(event)
    if current and current.race_id and number in (None, current.number):
        ending.cut_short(current.race_id)
        _close_if_ended(event, timezone.now())


@transaction.atomic
def finish(event_id: int) -> None:
    """Ends the event with the rounds that it has had. An open one ends now, and counts."""
    event, now = lock(event_id), timezone.now()
    if current := _open_round(event):
        if current.race_id:
            ending.cut_short(current.race_id)
        elif current.challenge:
            challenges.cut_short(current.challenge, now)
        _close_if_ended(event, timezone.now())
    _set_due(event, None)


def note_host(event: Event, now: datetime) -> None:
    """Notes that the host has one of the event's pages open."""
    if event.is_live and not event.is_over and now - event.host_seen_at > timedelta(minutes=1):
        event.host_seen_at = now
        Event.objects.filter(pk=event.pk).update(host_seen_at=now)


def check_host(event: Event, player: Player) -> None:
    if event.host_id != player.pk:
        raise RequestError(Code.FORBIDDEN, Text("Only the host of this event can do that."))


def _open_round(event: Event) -> Round | None:
    return event.rounds.select_related("race", "challenge").filter(closed_at=None).first()


def _close_if_ended(event: Event, now: datetime) -> None:
    if (current := _open_round(event)) is None:
        return
    if current.race:
        end = current.race.settled_at
    else:
        end = current.challenge.closes_at if current.challenge else now
        end = end if end <= now else None
    if end is None:
        return
    # A challenge's unfinished game would turn into practice. Here it ranks by how far it came.
    players = store.lock_players(games_of(current).values_list("player", flat=True))
    for game in games_of(current).filter(finished_at=None, player__in=players):
        resign(players[game.player_id], game, end - _INSTANT)
        push.game_changed(game.pk)
    points.record(current)
    # The last instant of its day, so that it belongs to that day's month.
    current.closed_at = end if current.race else end - _INSTANT
    current.save(update_fields=["closed_at"])
    if current.number == event.round_count:
        _set_due(event, None)
    else:
        _set_due(event, end + IDLE_AFTER if event.is_live else end)


def _open_by_the_clock(event: Event, now: datetime) -> None:
    numbers = range(1, event.round_count + 1)
    passed = [number for number in numbers if opening_of(event, number + 1) <= now]
    with transaction.atomic():
        event = lock(event.pk)
        for number in passed[event.rounds.count() :] if not event.is_over else ():
            event.rounds.create(number=number, closed_at=opening_of(event, number + 1) - _INSTANT)
        if (number := len(passed) + 1) not in numbers:
            _close_if_ended(event, now)
            _set_due(event, None)
            return
    with starting.preparing(variant_of(event), event.level) as prepared, transaction.atomic():
        event = lock(event.pk)
        if event.is_over or event.rounds.filter(number__gte=number).exists():
            return
        _close_if_ended(event, now)
        deal = prepared.deal
        closes_at = deal.sealed_until = opening_of(event, number + 1)
        deal.save()
        challenge = Challenge.objects.create(deal=deal, closes_at=closes_at)
        event.rounds.create(number=number, challenge=challenge)
        players = [entrant.player for entrant in _lock_entrants(event) if entrant.player]
        challenges.deal_to(challenge, players, now)
        _set_due(event, closes_at)


def _lock_entrants(event: Event) -> list[Entrant]:
    """Locks the players to whom a round is dealt, and returns their entrants."""
    store.lock_players(playing(event).values_list("player", flat=True))
    # Read again, as a guest may have signed in or been deleted before the lock was taken.
    return list(playing(event).select_related("player").order_by("number"))


def _set_due(event: Event, due_at: datetime | None) -> None:
    event.due_at = due_at
    event.save(update_fields=["due_at"])
    push.event_changed(event.pk)
