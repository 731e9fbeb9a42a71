"""An event's socket: its status, a live round's first board and its leaders, and the tables."""

import time
from collections.abc import Iterator

from django.utils import timezone, translation

from engine.contract import Json
from games import limits, push
from games.database.threads import in_database
from games.events.selectors import message as messages
from games.events.selectors.state import EventState, Phase
from games.events.services import rounds
from games.models import Event
from games.play.selectors import board
from games.races.selectors import state as races
from games.socket.feed import GATHER_SECONDS, Hub, Watcher

RELOAD_SECONDS = 20
"""It notes that the host is there, and mends any push that was lost."""
LANES_SECONDS = 1.0
"""Moves are told at most this often, however many are made."""
ARRIVALS_SECONDS = 1.5
"""The same for new entrants, as a whole room joins at once."""


class EventHub(Hub):
    most_watchers = limits.WATCHERS_A_RACE
    state: EventState

    def __init__(self, event_id: int) -> None:
        super().__init__(push.event_group(event_id))
        self.event_id = event_id
        self._race: races.RaceState | None = None
        self._boards: dict[int, Json] = {}
        """Each game's latest, since the lanes were worked out."""
        self._lanes: list[messages.Lane] = []
        self._loaded_at = self._lanes_at = 0.0
        self._phase: Phase | None = None
        self._members: set[int] | None = None
        """For a club's event, the only players who are told anything."""
        self._has_arrivals = False

    @classmethod
    def find(cls, code: str) -> "EventHub | None":
        event_id = Event.objects.filter(code=code).values_list("pk", flat=True).first()
        return None if event_id is None else cls(event_id)

    async def load(self) -> None:
        present, self._has_arrivals = {each.player_id for each in self.watchers}, False
        state, self._race = await in_database(self._read, present)
        if state is None:
            self.has_ended = True
            return
        self.state, self._loaded_at, self._lanes_at = state, time.monotonic(), 0.0
        if self._race:
            await self.also_follow(push.race_group(self._race.race.pk))

    def _read(self, present: set[int | None]) -> tuple[EventState | None, races.RaceState | None]:
        state = rounds.catch_up(self.event_id, now := timezone.now())
        if state and state.event.host_id and state.event.host_id in present:
            rounds.note_host(state.event, now)
        if state and state.event.club:
            self._members = set(state.event.club.members.values_list("player", flat=True))
        race_id = state.open_round.race_id if state and state.open_round else None
        return state, races.state_of(race_id, now) if race_id else None

    def take(self, event: Json) -> bool:
        if event["type"] == "racer.moved":
            self._boards[event["game"]] = event["board"]
        elif event["type"] == "entrant.joined":
            self._has_arrivals = True
        return bool(event["type"] == "catch.up")

    def advance(self) -> tuple[float, bool]:
        now, tick = timezone.now(), time.monotonic()
        phase, was = self.state.phase(now), self._phase
        self._phase = phase
        is_due = self._boards and tick >= self._lanes_at + LANES_SECONDS
        if is_due or not self._lanes_at or phase != was:
            if self._race:
                self._race.show(self._boards)
            self._lanes, self._lanes_at, self._boards = messages.lanes_of(self._race), tick, {}
        if phase == Phase.COUNTING and self._race and self._race.race.starts_at:
            return max(0.001, (self._race.race.starts_at - now).total_seconds()), False
        reload = ARRIVALS_SECONDS if self._has_arrivals else RELOAD_SECONDS
        times = [(self._loaded_at + reload - tick, True)]
        if due_at := self.state.event.due_at:
            # If it is past, the event waits for a deal.
            times.append(((due_at - now).total_seconds() if due_at > now else 2, True))
        if self._boards:
            times.append((self._lanes_at + LANES_SECONDS - tick, False))
        seconds, is_then_stale = min(times)
        return max(seconds, GATHER_SECONDS), is_then_stale

    def texts_for(self, watcher: Watcher) -> Iterator[str]:
        if self._members is not None and watcher.player_id not in self._members:
            return
        memory, has_tables = watcher.memory, "tables" in watcher.query
        if memory.get("told_at") != self._lanes_at:
            memory["told_at"] = self._lanes_at
            leaders = messages.LEADERS_ON_A_PAGE if has_tables else messages.LEADERS_AT_A_TABLE
            key = watcher.language, watcher.player_id, leaders, "opening" in watcher.query
            yield self.text(key, lambda: self._message(watcher, leaders))
        if has_tables and memory.get("standings") != self.state.standings:
            memory["standings"] = self.state.standings
            version = (
                watcher.language,
                "screen" in watcher.query,
                self.state.is_host(watcher.player_id),
            )
            yield self.text(("tables", version), lambda: self._tables(*version))

    def _message(self, watcher: Watcher, leaders: int) -> Json:
        with translation.override(watcher.language):
            message = messages.event_message(
                self.state, self._lanes, watcher.player_id, timezone.now(), leaders=leaders
            )
        if message["game"] and watcher.query.pop("opening", None):
            message["opening"] = self._opening(watcher.player_id)
        return message

    def _opening(self, player_id: int | None) -> Json | None:
        """The player's first board. It saves a whole room asking for theirs at the same moment."""
        racer = self._race.racer_of(player_id) if self._race else None
        return board(racer.seat.game) if racer and racer.seat.game and not racer.version else None

    def _tables(self, language: str, is_for_screen: bool, is_host: bool) -> Json:
        with translation.override(language):
            return messages.tables_message(self.state, is_for_screen=is_for_screen, is_host=is_host)
