import asyncio

import pytest

from klondike_site.layers import LocalLayer
from klondike_site.redis_layer import RedisLayer


@pytest.mark.parametrize("is_push_first", [True, False])
async def test_a_push_that_meets_a_disconnect_leaves_nothing_behind(is_push_first):
    layer = LocalLayer()

    async def consumer():
        channel = await layer.new_channel()
        await layer.group_add("game", channel)
        listening = asyncio.create_task(layer.receive(channel))
        await asyncio.sleep(0)
        if not is_push_first:
            listening.cancel()
            await asyncio.wait([listening])
        await layer.group_send("game", {"type": "catch.up"})
        await asyncio.wait([listening])
        assert listening.cancelled() != is_push_first
        await layer.group_discard("game", channel)
        return channel

    (channel,) = await asyncio.gather(consumer())
    await layer.send(channel, {"type": "catch.up"})
    assert (layer._queues, layer._groups) == ({}, {})


async def test_a_process_whose_subscription_is_late_still_publishes_its_boards(redis):
    early, late = layers = [RedisLayer(redis.url) for _ in range(2)]
    channels = [await layer.new_channel() for layer in layers]
    while not all(layer._outbox for layer in layers):
        await asyncio.sleep(0.01)
    await early.group_add("game", channels[0])

    async def held_up(*args):
        """Its `hello` then goes out first, and it misses the answer."""

    late._remote.group_add = held_up
    await late.group_add("game", channels[1])
    await late.group_send("game", {"type": "board.changed", "board": 1})
    async with asyncio.timeout(20):
        while "board" not in await early.receive(channels[0]):
            pass
    for layer in layers:
        layer._link.cancel()
        await layer._remote.flush()
