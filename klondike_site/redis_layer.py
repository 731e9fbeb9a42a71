"""The channel layer of several processes: channels-redis's pub/sub, wrapped to outlast Redis."""

import asyncio
import logging
import uuid
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer, RedisPubSubLoopLayer
from redis import Redis, RedisError
from redis.asyncio import ConnectionPool
from redis.backoff import NoBackoff
from redis.retry import Retry

from klondike_site.layers import LocalLayer, Message

logger = logging.getLogger(__name__)

FAILURES = (RedisError, OSError)
ANSWER_SECONDS = 2.0
JOIN_SECONDS = 0.25
RECONNECT_SECONDS = 0.5
PULSE_SECONDS = 10.0
OUTBOX_LENGTH = 10_000
CATCH_UP = {"type": "catch.up"}
PROBE = {"type": "probe"}


class RedisLayer(LocalLayer):
    """Delivers within the process, and through Redis to the others that have a member in the group.

    Whoever may have missed a message, as they joined or while Redis was down, gets a `catch.up`.
    """

    def __init__(self, address: str) -> None:
        super().__init__()
        self._address, self._name = address, uuid.uuid4().hex
        # Pub/sub ignores the database number, which is what keeps two sites on one Redis apart.
        number = ConnectionPool.from_url(address).connection_kwargs.get("db", 0)
        self._prefix = f"klondike.{number}."
        self._remote = self._new_remote()
        self._link: asyncio.Task[None] | None = None
        self._channel = ""
        self._outbox: asyncio.Queue[Callable[[], Awaitable[None]]] | None = None
        """None while Redis is down."""
        self._joining: dict[str, asyncio.Event] = {}
        """The groups whose subscription may not have begun. A message from Redis proves it has."""
        self._late: set[str] = set()
        """Those of them whose members did not wait for it."""

    def start(self) -> None:
        if self._link is None or self._link.done():
            self._link = asyncio.create_task(self._stay_linked())

    async def new_channel(self, prefix: str = "socket") -> str:
        self.start()  # Under `runserver`, nothing else does.
        return await super().new_channel(prefix)

    async def group_add(self, group: str, channel: str) -> None:
        is_first = group not in self._groups
        await super().group_add(group, channel)
        if is_first and self._outbox is not None:
            self._join(group)
        # The caller reads the state next, and no change should fall between the two.
        if joined := self._joining.get(group):
            try:
                await asyncio.wait_for(joined.wait(), JOIN_SECONDS)
            except TimeoutError:
                self._late.add(group)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        if group not in self._groups:
            self._joining.pop(group, None)
            self._late.discard(group)
            self._queue(self._remote.group_discard, group, self._channel)

    async def group_send(self, group: str, message: Message) -> None:
        self._deliver(group, message)
        if self._link is None:  # A command, whose event loop is about to end.
            remote = self._new_remote()
            with suppress(*FAILURES):
                sending = remote.group_send(group, self._letter(group, message))
                await asyncio.wait_for(sending, ANSWER_SECONDS)
            await _hang_up(remote)
        else:
            self._queue(self._publish, group, message)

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

    def _new_remote(self) -> Any:
        host = {"address": self._address, "redis_connect_func": self._on_connect}
        return RedisPubSubLoopLayer([host], self._prefix, channel_layer=RedisPubSubChannelLayer())

    def _queue(self, call: Callable[..., Awaitable[None]], *args: Any) -> None:
        """One task makes the calls, in order, so that no move waits for Redis."""
        if self._outbox is not None:
            self._outbox.put_nowait(partial(call, *args))

    async def _publish(self, group: str, message: Message) -> None:
        await self._remote.group_send(group, self._letter(group, message))

    def _letter(self, group: str, message: Message) -> Message:
        return {"from": self._name, "to": group, "body": message}

    def _join(self, group: str) -> None:
        self._queue(self._remote.group_add, group, self._channel)
        self._joining[group] = joined = asyncio.Event()
        self._probe(group, joined)

    def _probe(self, group: str, joined: asyncio.Event) -> None:
        """Writes to the group until it hears from it: channels-redis confirms no subscription."""
        if self._joining.get(group) is joined:
            self._queue(self._publish, group, PROBE)
            asyncio.get_running_loop().call_later(RECONNECT_SECONDS, self._probe, group, joined)

    async def _stay_linked(self) -> None:
        is_reported = False
        while True:
            try:
                await self._relay()
            except Exception as error:
                if self._outbox is not None or not is_reported:
                    logger.warning("Redis can't be used; pushes stay in this process: %r", error)
            self._outbox, self._joining, is_reported = None, {}, True
            await _hang_up(self._remote)
            self._remote = self._new_remote()
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _relay(self) -> None:
        async with asyncio.timeout(ANSWER_SECONDS):
            self._channel = await self._remote.new_channel()
            await self._pulse()
            await self._remote.receive(self._channel)
        self._outbox = asyncio.Queue()
        self._late = set(self._groups)
        for group in self._groups:
            self._join(group)
        # After a pause, in which the other processes reconnect too.
        asyncio.get_running_loop().call_later(
            3 * RECONNECT_SECONDS, self._catch_up, [*self._groups]
        )
        loops = self._talk(self._outbox), self._listen(), self._beat()
        tasks = [asyncio.create_task(loop) for loop in loops]
        try:
            await next(asyncio.as_completed(tasks))
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _talk(self, outbox: asyncio.Queue[Callable[[], Awaitable[None]]]) -> None:
        while outbox.qsize() < OUTBOX_LENGTH + 3 * len(self._groups):
            call = await outbox.get()
            async with asyncio.timeout(ANSWER_SECONDS):
                await call()
        raise TimeoutError("it has fallen behind")

    async def _listen(self) -> None:
        while True:
            async with asyncio.timeout(2 * PULSE_SECONDS):
                self._take(await self._remote.receive(self._channel))

    async def _beat(self) -> None:
        """A subscription that has died sounds like a quiet one, unless we write to it."""
        while True:
            await asyncio.sleep(PULSE_SECONDS)
            self._queue(self._pulse)

    def _take(self, letter: Message) -> None:
        if not letter or letter["to"] not in self._groups:
            return
        group = letter["to"]
        if joined := self._joining.pop(group, None):
            joined.set()
        if group in self._late:
            self._late.remove(group)
            self._deliver(group, CATCH_UP)
        if letter["from"] != self._name and letter["body"] != PROBE:
            self._deliver(group, letter["body"])

    async def _pulse(self) -> None:
        await self._remote.send(self._channel, {})

    def _catch_up(self, groups: list[str]) -> None:
        """Tells the groups' members in every process, as messages were lost both ways."""
        for group in groups:
            self._deliver(group, CATCH_UP)
            self._queue(self._publish, group, CATCH_UP)

    async def _on_connect(self, connection: Any) -> None:
        """redis-py mends a broken connection in silence, but messages were lost meanwhile."""
        if self._outbox is not None:
            self._queue(_fail)
        await connection.on_connect()


async def _hang_up(remote: Any) -> None:
    with suppress(*FAILURES):
        await asyncio.wait_for(remote.flush(), ANSWER_SECONDS)


async def _fail() -> None:
    raise ConnectionError("its connection was lost")
