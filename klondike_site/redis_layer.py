"""The channel layer of several processes, on Redis's pub/sub.

channels-redis waits for each publish in turn, so on a busy event loop its pushes fall behind. It
also confirms no subscription, and mends a lost connection without telling whoever missed a message.
"""

import asyncio
import logging
import uuid
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import islice

import msgpack
from redis import Redis, RedisError
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection as Connection
from redis.backoff import NoBackoff
from redis.retry import Retry

from klondike_site.layers import LocalLayer, Message

logger = logging.getLogger(__name__)

ANSWER_SECONDS = 2.0
JOIN_SECONDS = 0.25
RECONNECT_SECONDS = 0.5
PULSE_SECONDS = 10.0
BATCH = 500
OUTBOX_LENGTH = 10_000
CATCH_UP = {"type": "catch.up"}

Letter = tuple[str, Message]
"""A group, and a message for it."""


class RedisLayer(LocalLayer):
    """Delivers within the process, and through Redis to the others that have a member in the group.

    Whoever may have missed a message, as they joined or while Redis was down, gets a `catch.up`.
    """

    def __init__(self, address: str) -> None:
        super().__init__()
        self._address, self._name = address, uuid.uuid4().hex.encode()
        self._pool = ConnectionPool.from_url(address, protocol=2, socket_timeout=None)
        # Pub/sub ignores the database number, which is what keeps two sites on one Redis apart.
        number = self._pool.connection_kwargs.get("db", 0)
        self._prefix = f"klondike.{number}."
        self._link: asyncio.Task[None] | None = None
        self._is_linked = False
        self._has_work = asyncio.Event()
        self._changes: list[tuple[str, str]] = []
        """Subscriptions to begin or end, in order."""
        self._outbox: deque[Letter] = deque()
        self._missed: set[str] = set()
        """The groups whose members in other processes were not sent a message."""
        self._unconfirmed: deque[asyncio.Event] = deque()
        """One for each subscription that Redis has yet to confirm, in order."""
        self._joining: dict[str, asyncio.Event] = {}
        """The latest of them for each group."""
        self._late: set[str] = set()
        """The groups whose members did not wait for it."""

    def start(self) -> None:
        if self._link is None or self._link.done():
            self._link = asyncio.create_task(self._stay_linked())

    async def new_channel(self, prefix: str = "socket") -> str:
        self.start()  # Under `runserver`, nothing else does.
        return await super().new_channel(prefix)

    async def group_add(self, group: str, channel: str) -> None:
        is_first = group not in self._groups
        await super().group_add(group, channel)
        if is_first and self._is_linked:
            self._join(group)
        # The caller reads the state next, and no change should fall between the two.
        if joined := self._joining.get(group):
            try:
                await asyncio.wait_for(joined.wait(), JOIN_SECONDS)
            except TimeoutError:
                self._late.add(group)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        if group not in self._groups and self._is_linked:
            self._changes.append(("UNSUBSCRIBE", self._prefix + group))
            self._has_work.set()

    async def group_send(self, group: str, message: Message) -> None:
        self._deliver(group, message)
        if self._link is None:  # A command, whose event loop is about to end.
            with suppress(RedisError, OSError):
                async with self._connection() as speaker:
                    await self._publish(speaker, [(group, message)])
        elif self._is_linked and len(self._outbox) < OUTBOX_LENGTH:
            self._outbox.append((group, message))
            self._has_work.set()
        else:
            self._missed.add(group)

    def check(self) -> None:
        """Raises `RedisError` unless this user may subscribe and publish."""
        waits = {"socket_timeout": 1, "socket_connect_timeout": 1}
        with (
            Redis.from_url(self._address, **waits, retry=Retry(NoBackoff(), 0)) as redis,
            redis.pubsub() as subscription,
        ):
            subscription.subscribe(topic := f"{self._prefix}check")
            subscription.get_message(timeout=1)
            redis.publish(topic, "")

    def _join(self, group: str) -> None:
        self._joining[group] = joined = asyncio.Event()
        self._unconfirmed.append(joined)
        self._changes.append(("SUBSCRIBE", self._prefix + group))
        self._has_work.set()

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[Connection]:
        connection = self._pool.connection_class(**self._pool.connection_kwargs)
        try:
            await asyncio.wait_for(connection.connect(), ANSWER_SECONDS)  # type: ignore[no-untyped-call]
            yield connection
        finally:
            await connection.disconnect(nowait=True)

    async def _stay_linked(self) -> None:
        is_reported = False
        while True:
            try:
                async with self._connection() as speaker, self._connection() as listener:
                    await self._relay(speaker, listener)
            except Exception as error:
                if self._is_linked or not is_reported:
                    logger.warning("Redis can't be used; pushes stay in this process: %r", error)
            self._is_linked, is_reported = False, True
            self._missed.update(group for group, _ in self._outbox)
            for pending in (self._outbox, self._changes, self._unconfirmed, self._joining):
                pending.clear()
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _relay(self, speaker: Connection, listener: Connection) -> None:
        """Carries messages both ways, until a connection fails."""
        pulse = (self._name.decode(), CATCH_UP)
        async with asyncio.timeout(ANSWER_SECONDS):
            await listener.send_command("SUBSCRIBE", self._prefix + pulse[0])
            await listener.read_response()
        await self._publish(speaker, [pulse])
        self._is_linked, self._late = True, set(self._groups)
        for group in self._groups:
            self._join(group)
        self._has_work.set()
        loops = self._talk(speaker, listener), self._listen(listener), self._beat(pulse)
        tasks = [asyncio.create_task(loop) for loop in loops]
        try:
            await next(asyncio.as_completed(tasks))
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _talk(self, speaker: Connection, listener: Connection) -> None:
        """Sends all that waits at once, so that no move waits for Redis."""
        while True:
            if not (self._changes or self._outbox or self._missed):
                self._has_work.clear()
                await self._has_work.wait()
            if self._changes:
                changes, self._changes = self._changes, []
                await listener.send_packed_command(listener.pack_commands(changes))
            while self._missed and len(self._outbox) < BATCH:
                self._outbox.append((self._missed.pop(), CATCH_UP))
            # They leave the outbox only once Redis has them.
            if letters := list(islice(self._outbox, BATCH)):
                await self._publish(speaker, letters)
                for _ in letters:
                    self._outbox.popleft()

    async def _publish(self, speaker: Connection, letters: list[Letter]) -> None:
        commands = [
            ("PUBLISH", self._prefix + group, self._name + msgpack.packb(message))
            for group, message in letters
        ]
        async with asyncio.timeout(ANSWER_SECONDS):
            await speaker.send_packed_command(speaker.pack_commands(commands))
            for _ in commands:
                await speaker.read_response()

    async def _listen(self, listener: Connection) -> None:
        while True:
            async with asyncio.timeout(2 * PULSE_SECONDS):
                kind, topic, body = await listener.read_response()
            group = topic.decode().removeprefix(self._prefix)
            if kind == b"subscribe":
                self._confirm(group)
            elif kind == b"message" and not body.startswith(self._name):
                self._deliver(group, msgpack.unpackb(body[len(self._name) :]))

    def _confirm(self, group: str) -> None:
        joined = self._unconfirmed.popleft()
        joined.set()
        if self._joining.get(group) is joined:
            del self._joining[group]
            if group in self._late:
                self._late.remove(group)
                self._deliver(group, CATCH_UP)

    async def _beat(self, pulse: Letter) -> None:
        """Writes to our own topic, as a subscription that has died sounds like a quiet one."""
        while True:
            await asyncio.sleep(PULSE_SECONDS)
            await self.group_send(*pulse)
