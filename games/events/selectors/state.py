"""How an event stands, which follows from its rows and the clock."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property
from uuid import UUID

from django.db.models import F, Max, Q, QuerySet

from games import limits, policy
from games.events.selectors.standings import Standings, standings_of
from games.models import Entrant, Event, Game, Origin, Pace, Player, Round, Seat
from games.names import Name

HOST_AWAY_AFTER = timedelta(minutes=limits.HOST_AWAY_MINUTES)


class Phase(StrEnum):
    WAITING = "waiting"
    COUNTING = "counting"
    RUNNING = "running"
    BETWEEN = "between"
    OVER = "over"


@dataclass
class EventState:
    event: Event
    round: Round | None
    """The latest."""
    entrants: dict[int, Entrant]
    """By player's id, less those who were removed."""
    games: dict[int, UUID]
    """Of the latest round, by player's id."""
    standings: Standings
    read_at: datetime

    @cached_property
    def names(self) -> dict[int, Name]:
        """Of those in the standings, by player's id."""
        listed = {row.name.number: row.name for row in self.standings.rows}
        return {pk: listed[it.number] for pk, it in self.entrants.items() if it.number in listed}

    @property
    def open_round(self) -> Round | None:
        return self.round if self.round and self.round.closed_at is None else None

    @property
    def round_number(self) -> int:
        return self.round.number if self.round else 0

    def phase(self, now: datetime) -> Phase:
        if self.event.is_over:
            return Phase.OVER
        if self.open_round is None:
            return Phase.BETWEEN if self.round else Phase.WAITING
        race = self.open_round.race
        return Phase.COUNTING if race and race.starts_at and now < race.starts_at else Phase.RUNNING

    def entrant_of(self, player_id: int | None) -> Entrant | None:
        """The player's part in the event, unless they have left it."""
        entrant = self.entrants.get(player_id or 0)
        return entrant if entrant and not entrant.has_left else None

    def is_host(self, player_id: int | None) -> bool:
        return player_id is not None and player_id == self.event.host_id

    def may_start(self, player_id: int | None, now: datetime) -> bool:
        """Whether the player may start a live round now.

        The host may. So may any entrant, once the host is gone or has left an event half played.
        """
        event = self.event
        if not event.is_live or event.is_over or self.open_round or player_id is None:
            return False
        if player_id == event.host_id:
            return True
        is_deserted = event.host is None or not event.host.is_active
        if self.round and self.round.closed_at:
            is_deserted |= now >= max(event.host_seen_at, self.round.closed_at) + HOST_AWAY_AFTER
        return is_deserted and self.entrant_of(player_id) is not None


def state_of(event: Event, now: datetime) -> EventState:
    latest = event.rounds.select_related("race", "challenge").order_by("number").last()
    entrants = list(event.entrants.select_related("player").defer("player__preferences"))
    kept = {each.player_id: each for each in entrants if each.player_id and not each.is_removed}
    games = dict(games_of(latest).values_list("player", "uuid")) if latest else {}
    return EventState(event, latest, kept, games, standings_of(event, entrants, latest), now)


def seat_in(event: Event, player: Player | None, now: datetime) -> Seat | None:
    """The player's seat in a live round, while they have a game to finish there."""
    seats = Seat.objects.filter(
        race__round__event=event,
        race__ends_at__gt=now,
        player__in=playing(event).filter(player=player).values("player"),
        game__player=player,
        game__finished_at=None,
    )
    return seats.select_related("game", "race__round").first() if player else None


def state_at(event: Event, seat: Seat, now: datetime) -> EventState:
    """All that one table needs. It reads no other entrant, as they all sit down at once."""
    assert seat.game is not None
    player_id = seat.game.player_id
    entrants = {player_id: event.entrants.get(player=player_id)}
    games = {player_id: seat.game.uuid}
    return EventState(event, seat.race.round, entrants, games, Standings((), 0, ()), now)


def games_of(round: Round) -> QuerySet[Game]:
    """The round's games, at most one for each player."""
    if round.race_id:
        return Game.objects.filter(seat__race=round.race_id, seat__player=F("player"))
    if round.challenge_id:
        return Game.objects.filter(deal__challenge=round.challenge_id, origin=Origin.CHALLENGE)
    return Game.objects.none()


def playing(event: Event) -> QuerySet[Entrant]:
    """The entrants to whom a round is dealt."""
    entrants = event.entrants.filter(has_left=False, is_removed=False, player__is_active=True)
    return entrants.filter(player__memberships__club=event.club_id) if event.club_id else entrants


def opening_of(event: Event, number: int) -> datetime:
    """The midnight at which a daily or weekly round opens, and the one before it closes."""
    days = 7 if event.pace == Pace.WEEKLY else 1
    return policy.end_of(event.first_day + timedelta(days * (number - 1) - 1))


def events_of(player: Player) -> QuerySet[Event]:
    """The events that the player hosts or has joined."""
    joined = player.entrants.filter(is_removed=False).values("event")
    return as_listed(Event.objects.filter(Q(host=player) | Q(pk__in=joined)))


def as_listed(events: QuerySet[Event]) -> QuerySet[Event]:
    """The unfinished ones first, each with its latest `round_number`."""
    numbered = events.annotate(round_number=Max("rounds__number"))
    return numbered.order_by(F("due_at").asc(nulls_last=True), "-pk")


def unfinished_events_of(player: Player) -> QuerySet[Event]:
    """The unfinished events in which the player plays."""
    joined = player.entrants.filter(has_left=False, is_removed=False).values("event")
    return Event.objects.filter(pk__in=joined, due_at__isnull=False)
