"""Channel layers. A push holds the whole board, so one that is lost is mended by the next."""

import asyncio
import contextlib
import logging
import uuid
from collections import defaultdict
from typing import Any

import msgpack
from channels.layers import BaseChannelLayer
from redis import Redis as BlockingRedis
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.retry import Retry as BlockingRetry

logger = logging.getLogger(__name__)

Message = dict[str, Any]

QUEUE_LENGTH = 50
RECONNECT_SECONDS = 0.5
GATHER_SECONDS = 0.02
"""Messages for other processes wait this long, to share one trip through Redis."""


class LocalLayer(BaseChannelLayer):
    """Groups within one process.

    Channels' own in-memory layer scans every socket on each message and forgets members after a
    day. A message's `skip` names a channel that already has it.
    """

    extensions = ["groups"]

    def __init__(self) -> None:
        super().__init__()
        self._queues: dict[str, asyncio.Queue[Message]] = {}
        self._groups: defaultdict[str, set[str]] = defaultdict(set)

    async def new_channel(self, prefix: str = "socket") -> str:
        """The channel lasts as long as the task that asks for it, which is its consumer's."""
        channel, consumer = f"{prefix}.{uuid.uuid4().hex}", asyncio.current_task()
        assert consumer is not None
        self._queues[channel] = asyncio.Queue(QUEUE_LENGTH)
        consumer.add_done_callback(lambda _: self._queues.pop(channel))
        return channel

    async def receive(self, channel: str) -> Message:
        return await self._queues[channel].get()

    async def send(self, channel: str, message: Message) -> None:
        self._put(channel, message)

    async def group_add(self, group: str, channel: str) -> None:
        self._groups[group].add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self._groups[group].discard(channel)
        if not self._groups[group]:
            del self._groups[group]

    async def group_send(self, group: str, message: Message) -> None:
        self._deliver(group, message)

    def _deliver(self, group: str, message: Message) -> None:
        for channel in self._groups.get(group, ()):
            if channel != message.get("skip"):
                self._put(channel, message)

    def _put(self, channel: str, message: Message) -> None:
        if (queue := self._queues.get(channel)) is None:
            return
        if queue.full():
            queue.get_nowait()
        queue.put_nowait(message)


class RedisLayer(LocalLayer):
    """`LocalLayer`, with group messages relayed to the other processes through Redis pub/sub.

    No socket ever waits on Redis, so they open and play during an outage. When Redis returns,
    every socket gets a `catch.up` message, as it may have missed some.
    """

    def __init__(self, address: str) -> None:
        super().__init__()
        self._address = address
        self._name = uuid.uuid4().hex
        self._listener: asyncio.Task[None] | None = None
        self._publisher: Redis | None = None
        self._outbox: list[tuple[str, Message]] = []
        self._sender: asyncio.Task[None] | None = None
        # Pub/sub ignores the database number, which is what keeps two sites on one Redis apart.
        self._topic = f"klondike.{self._connect().connection_pool.connection_kwargs.get('db', 0)}"

    async def new_channel(self, prefix: str = "socket") -> str:
        if self._listener is None or self._listener.done():
            self._listener = asyncio.create_task(self._listen())
        return await super().new_channel(prefix)

    async def group_send(self, group: str, message: Message) -> None:
        self._deliver(group, message)
        if self._listener is None:
            # No socket here yet: this may be a command, whose event loop is about to end.
            async with self._connect() as redis:
                await self._publish(redis, [(group, message)])
        elif self._publisher:
            self._outbox.append((group, message))
            if self._sender is None or self._sender.done():
                self._sender = asyncio.create_task(self._empty_outbox())

    def check(self) -> None:
        """Raises `RedisError` unless this user may subscribe and publish."""
        with (
            BlockingRedis.from_url(
                self._address,
                socket_timeout=1,
                socket_connect_timeout=1,
                retry=BlockingRetry(NoBackoff(), 0),
            ) as redis,
            redis.pubsub() as subscription,
        ):
            subscription.subscribe(self._topic)
            subscription.get_message(timeout=1)
            redis.publish(self._topic, msgpack.packb([self._name, []]))

    async def _empty_outbox(self) -> None:
        while self._outbox:
            await asyncio.sleep(GATHER_SECONDS)
            batch, self._outbox = self._outbox, []
            if self._publisher:
                await self._publish(self._publisher, batch)

    async def _publish(self, redis: Redis, batch: list[tuple[str, Message]]) -> None:
        with contextlib.suppress(RedisError, OSError):  # The listener reports outages.
            await redis.publish(self._topic, msgpack.packb([self._name, batch]))

    def _connect(self) -> Redis:
        redis: Redis = Redis.from_url(
            self._address,
            socket_timeout=2,
            socket_connect_timeout=2,
            retry=Retry(NoBackoff(), 0),
        )
        return redis

    async def _listen(self) -> None:
        reported = False
        while True:
            try:
                await self._relay()
            except (RedisError, OSError) as error:
                if self._publisher or not reported:
                    logger.warning("Redis can't be used; pushes stay in this process: %s", error)
                self._publisher, reported = None, True
                await asyncio.sleep(RECONNECT_SECONDS)

    async def _relay(self) -> None:
        async with self._connect() as redis, redis.pubsub() as subscription:
            await subscription.subscribe(self._topic)
            await subscription.get_message(timeout=2)  # Raises if the subscription is refused.
            self._publisher = redis
            # After a pause, in which the other processes reconnect too.
            asyncio.get_running_loop().call_later(3 * RECONNECT_SECONDS, self._catch_up)
            while True:
                received = await subscription.get_message(timeout=10)
                if received is None:
                    await redis.ping()
                elif received["type"] == "message":
                    sender, batch = msgpack.unpackb(received["data"])
                    for group, message in batch if sender != self._name else ():
                        self._deliver(group, message)

    def _catch_up(self) -> None:
        for channel in set().union(*self._groups.values()):
            self._put(channel, {"type": "catch.up"})
