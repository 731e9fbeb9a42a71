"""Read-only sockets. All those that follow one thing in a process share one `Hub`, which holds its
state in memory, so that a watcher costs no query for a move.
"""

import asyncio
import json
import logging
import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, ClassVar

from channels.layers import get_channel_layer
from django.conf import settings

from engine.contract import Json
from engine.text import Text
from games import limits, sessions
from games.database.threads import in_database
from games.refusals import Code, RequestError
from games.socket import handshake, messages

logger = logging.getLogger(__name__)

GATHER_SECONDS = 0.28
"""Changes are sent at most this often."""
SPECTATORS_A_SECOND = 400
"""A larger crowd is told less often, and not all at once, so that it holds up no player."""
LIFE_SECONDS = 1200
"""The client then reconnects, which checks its session again."""
CLOSE_ENDED = 4004

CROWDED = Text("Too many people are watching this just now. Try again in a moment.")


@dataclass(eq=False)
class Watcher:
    player_id: int | None
    language: str
    query: dict[str, list[str]]
    has_news: asyncio.Event = field(default_factory=asyncio.Event)
    memory: dict[Any, Any] = field(default_factory=dict)
    """For the hub: what this watcher has been sent."""


class Hub:
    most_watchers: ClassVar[int]

    def __init__(self, group: str) -> None:
        self.group = group
        self.watchers: set[Watcher] = set()
        self.has_ended = False
        self.is_loaded = asyncio.Event()
        self._wake = asyncio.Event()
        self._is_stale = True
        self._texts: dict[Any, str] = {}
        self._channel = ""
        self._groups: set[str] = set()

    @classmethod
    def find(cls, code: str) -> "Hub | None":
        """The hub for this code, if there is one. It runs on a database thread."""
        raise NotImplementedError

    async def load(self) -> None:
        """Reads the state afresh. It sets `has_ended` if there is no more to follow."""
        raise NotImplementedError

    def take(self, event: Json) -> bool:
        """Takes in a push. Returns whether the state must be read afresh."""
        raise NotImplementedError

    def advance(self) -> tuple[float, bool]:
        """Follows the clock. Returns the seconds to the next look, and whether to read afresh."""
        raise NotImplementedError

    def texts_for(self, watcher: Watcher) -> Iterator[str]:
        raise NotImplementedError

    def takes_part(self, watcher: Watcher) -> bool:
        return False

    async def part_with(self, watcher: Watcher) -> None:
        pass

    def text(self, key: Any, message: Callable[[], Json]) -> str:
        """A message as text, written once for each change however many it is sent to."""
        if key not in self._texts:
            self._texts[key] = json.dumps(message(), separators=(",", ":"))
        return self._texts[key]

    async def also_follow(self, group: str) -> None:
        """Takes in this group's pushes too. The state is read again, in case one was missed."""
        if group not in self._groups:
            layer = get_channel_layer()
            assert layer is not None
            self._groups.add(group)
            await layer.group_add(group, self._channel)
            self.reload_soon()

    def reload_soon(self) -> None:
        self._is_stale = True
        self._wake.set()

    async def run(self) -> None:
        layer = get_channel_layer()
        assert layer is not None
        channel = self._channel = await layer.new_channel()
        await self.also_follow(self.group)

        async def listen() -> None:
            while True:
                event = await layer.receive(channel)
                self._is_stale |= not self.is_loaded.is_set() or self.take(event)
                self._wake.set()

        listening = asyncio.create_task(listen())
        try:
            while not self.has_ended:
                await self._turn()
        except Exception:
            logger.exception("The feed of %s failed", self.group)
        finally:
            self.has_ended = True
            self._publish()
            listening.cancel()
            for group in self._groups:
                await layer.group_discard(group, channel)

    async def _turn(self) -> None:
        self._wake.clear()
        if self._is_stale:
            self._is_stale = False
            try:
                await self.load()
            except RequestError:  # The database is out of reach; what is in memory will do.
                self._is_stale = True
                if not self.is_loaded.is_set():
                    await asyncio.sleep(1)
                    return
        if self.has_ended:
            return
        seconds, is_then_stale = self.advance()
        self._publish()
        await asyncio.sleep(min(seconds, GATHER_SECONDS))
        try:
            async with asyncio.timeout(seconds - GATHER_SECONDS):
                await self._wake.wait()
        except TimeoutError:
            self._is_stale |= is_then_stale

    def _publish(self) -> None:
        self._texts.clear()
        self.is_loaded.set()
        for watcher in self.watchers:
            watcher.has_news.set()


class Feed:
    """The ASGI application for one kind of hub."""

    _by_address: ClassVar[Counter[str]] = Counter()

    def __init__(self, kind: type[Hub]) -> None:
        self._kind = kind
        self._hubs: dict[str, tuple[Hub, asyncio.Task[None]]] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await receive()
        code, address = scope["url_route"]["kwargs"]["code"], handshake.address(scope)
        watcher = Watcher(None, handshake.language(scope), handshake.query(scope))
        self._by_address[address] += 1
        try:
            await self._admit(scope, code, address, watcher, receive, send)
        except RequestError as refusal:
            await send({"type": "websocket.accept"})
            reply = messages.refused(refusal, None, None, watcher.language)
            await send({"type": "websocket.send", "text": json.dumps(reply)})
            await send({"type": "websocket.close", "code": handshake.CLOSE_TRY_LATER})
        finally:
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    async def _admit(
        self, scope: Any, code: str, address: str, watcher: Watcher, receive: Any, send: Any
    ) -> None:
        if settings.RATE_LIMITS and self._by_address[address] > limits.WATCHERS_AN_ADDRESS:
            raise RequestError(Code.BUSY, CROWDED)
        watcher.player_id, found = await in_database(self._identify, scope, code, address)
        if found is None:
            await send({"type": "websocket.close"})
            return
        if code not in self._hubs or self._hubs[code][0].has_ended:
            self._hubs[code] = found, asyncio.create_task(found.run())
        hub, running = self._hubs[code]
        hub.watchers.add(watcher)
        try:
            await hub.is_loaded.wait()
            if hub.takes_part(watcher):
                hub.reload_soon()
            elif settings.RATE_LIMITS and len(hub.watchers) > hub.most_watchers:
                raise RequestError(Code.BUSY, CROWDED)
            await send({"type": "websocket.accept"})
            await _serve(hub, watcher, receive, send)
        finally:
            hub.watchers.discard(watcher)
            if not hub.watchers:
                running.cancel()
                if self._hubs.get(code) == (hub, running):
                    del self._hubs[code]
            with suppress(RequestError):
                await hub.part_with(watcher)

    def _identify(self, scope: Any, code: str, address: str) -> tuple[int | None, Hub | None]:
        limits.STATE_READS.spend(address)
        key = scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        player = sessions.player_of(key) if key else None
        return player.pk if player else None, self._kind.find(code)


async def _serve(hub: Hub, watcher: Watcher, receive: Any, send: Any) -> None:
    """Sends one watcher the latest state. A slow one skips states, and holds nobody up."""

    async def write() -> None:
        while not hub.has_ended:
            watcher.has_news.clear()
            for text in list(hub.texts_for(watcher)):
                await send({"type": "websocket.send", "text": text})
            if not hub.takes_part(watcher):
                crowd = len(hub.watchers) * random.uniform(0.5, 1.5)
                await asyncio.sleep(crowd / SPECTATORS_A_SECOND)
            await watcher.has_news.wait()

    writing, reading = asyncio.create_task(write()), asyncio.create_task(receive())
    try:
        life = LIFE_SECONDS * random.uniform(0.7, 1)
        await asyncio.wait([writing, reading], timeout=life, return_when=asyncio.FIRST_COMPLETED)
        # The client may have gone while we wrote.
        with suppress(OSError, RuntimeError):
            if writing.done():
                writing.result()
            if reading.done() and reading.result()["type"] == "websocket.disconnect":
                return
            code = handshake.CLOSE_FLOODED if reading.done() else handshake.CLOSE_TRY_LATER
            await send({"type": "websocket.close", "code": CLOSE_ENDED if hub.has_ended else code})
    finally:
        writing.cancel()
        reading.cancel()
