"""A race's socket: its progress for everyone, and its tables for those who may watch."""

import time
from collections.abc import Iterator
from datetime import datetime
from functools import partial

from django.utils import timezone, translation

from engine.contract import Json
from games import limits, policy, push
from games.database.threads import in_database
from games.models import Race
from games.races.selectors.message import public_message, seen_from, table_message
from games.races.selectors.state import Phase, Racer, RaceState
from games.races.services import ending, rooms
from games.socket.feed import GATHER_SECONDS, Hub, Watcher

RELOAD_SECONDS = {Phase.WAITING: 4, Phase.COUNTING: 10, Phase.RUNNING: 20, Phase.OVER: 20}
"""It renews who is in the room, and mends any push that was lost."""


class RaceHub(Hub):
    most_watchers = limits.WATCHERS_A_RACE
    state: RaceState

    def __init__(self, race_id: int) -> None:
        super().__init__(push.race_group(race_id))
        self.race_id = race_id
        self._loaded_at = 0.0
        self._now = timezone.now()
        self._boards: dict[int, Json] = {}
        self._public: dict[str, Json] = {}

    @classmethod
    def find(cls, code: str) -> "RaceHub | None":
        race_id = Race.objects.filter(code=code, round=None).values_list("pk", flat=True).first()
        return None if race_id is None else cls(race_id)

    async def load(self) -> None:
        is_waiting = not self.is_loaded.is_set() or self.state.race.starts_at is None
        present = {each.player_id for each in self.watchers if each.player_id and is_waiting}
        state = await in_database(self._read, present)
        self._loaded_at = time.monotonic()
        if state is None:
            self.has_ended = True
            return
        self.state = state
        # A move may have been pushed while the rows were being read.
        state.show(self._boards)

    def _read(self, present: set[int]) -> RaceState | None:
        rooms.attend(self.race_id, present)
        return ending.catch_up(self.race_id)

    def take(self, event: Json) -> bool:
        if event["type"] != "racer.moved":
            return True
        self._boards[event["game"]] = event["board"]
        self.state.show({event["game"]: event["board"]})
        return False

    def advance(self) -> tuple[float, bool]:
        now = self._now = timezone.now()
        race, phase = self.state.race, self.state.phase(now)
        self.state.move_bots(now)
        self._public.clear()
        times = [(self._loaded_at + RELOAD_SECONDS[phase] - time.monotonic(), True)]
        if phase == Phase.COUNTING and race.starts_at:
            return max(0.001, _until(race.starts_at, now)), True
        if phase == Phase.RUNNING and race.starts_at and race.ends_at:
            times.append((_until(race.ends_at, now), True))
            for racer in self.state.racers:
                for second, *_ in racer.seat.script[racer.version : racer.version + 1]:
                    times.append((_until(race.starts_at, now) + second, False))
        seconds, is_then_stale = min(times)
        return max(seconds, GATHER_SECONDS), is_then_stale

    def takes_part(self, watcher: Watcher) -> bool:
        return self._racer_of(watcher) is not None

    async def part_with(self, watcher: Watcher) -> None:
        is_elsewhere = any(other.player_id == watcher.player_id for other in self.watchers)
        if watcher.player_id and not is_elsewhere and watcher.memory.get("is_searching"):
            await in_database(rooms.stop_searching, self.race_id, watcher.player_id)

    def texts_for(self, watcher: Watcher) -> Iterator[str]:
        own, state = self._racer_of(watcher), self.state
        watcher.memory["is_searching"] = state.race.is_quick and state.race.starts_at is None
        key = watcher.language, own and own.seat.number
        yield self.text(key, partial(self._message, own, watcher.language))
        if "tables" not in watcher.query or state.phase(self._now) != Phase.RUNNING:
            return
        if policy.may_see_tables(state.race, is_racing=own is not None and own.is_playing):
            for racer in state.racers:
                if watcher.memory.get(racer.seat.number) != racer.version:
                    watcher.memory[racer.seat.number] = racer.version
                    yield self.text(racer.seat.number, partial(table_message, state, racer))

    def _message(self, own: Racer | None, language: str) -> Json:
        now = timezone.now()
        # Only a rematch adds words, and changing language costs more than the rest.
        if language not in self._public or self.state.rematch:
            with translation.override(language):
                self._public[language] = public_message(self.state, now)
                return seen_from(own, self._public[language], self.state, now)
        return seen_from(own, self._public[language], self.state, now)

    def _racer_of(self, watcher: Watcher) -> Racer | None:
        """The racer that this watcher is, if any.

        It remembers the seat, since a guest who signs up becomes another player.
        """
        if not self.is_loaded.is_set() or self.has_ended:
            return None
        if racer := self.state.racer_of(watcher.player_id):
            watcher.memory["seat"] = racer.seat.pk
        kept = watcher.memory.get("seat")
        return next((racer for racer in self.state.racers if racer.seat.pk == kept), None)


def _until(moment: datetime, now: datetime) -> float:
    return (moment - now).total_seconds()
