"""One process's channel layer. A push holds the whole board, so the next mends one that is lost."""

import asyncio
import uuid
from collections import defaultdict
from typing import Any

from channels.layers import BaseChannelLayer

Message = dict[str, Any]

QUEUE_LENGTH = 50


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

    def start(self) -> None:
        """The server calls this from its event loop."""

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
