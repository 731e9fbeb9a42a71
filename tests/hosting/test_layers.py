import asyncio
from unittest.mock import AsyncMock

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


@pytest.fixture
async def two_processes(redis):
    layers = [RedisLayer(redis.url) for _ in range(2)]
    for layer in layers:
        layer.start()
    async with asyncio.timeout(20):
        while not all(layer._outbox for layer in layers):
            await asyncio.sleep(0.01)
    yield layers
    for layer in layers:
        layer._link.cancel()
        await layer._remote.flush()


async def test_a_board_sent_as_another_process_joins_reaches_it(two_processes):
    mover, joiner = two_processes
    await mover.group_add("game", await mover.new_channel())
    mover._take = lambda letter: None  # Nothing from the joiner has reached it yet.
    await joiner.group_add("game", channel := await joiner.new_channel())
    await mover.group_send("game", {"type": "board.changed", "board": 1})
    async with asyncio.timeout(20):
        while "board" not in await joiner.receive(channel):
            pass


async def test_when_one_process_alone_loses_redis_its_peers_catch_up_too(two_processes):
    cut_off, peer = two_processes
    await cut_off.group_add("game", await cut_off.new_channel())
    await peer.group_add("game", channel := await peer.new_channel())
    while not peer._queues[channel].empty():
        await peer.receive(channel)
    await cut_off._on_connect(AsyncMock())
    async with asyncio.timeout(20):
        assert await peer.receive(channel) == {"type": "catch.up"}


async def test_a_process_whose_subscription_is_late_catches_up_once_it_has_begun(two_processes):
    late, _ = two_processes
    channel, subscribe = await late.new_channel(), late._remote.group_add
    late._remote.group_add = lambda *args: asyncio.sleep(0)
    await late.group_add("game", channel)
    assert late._queues[channel].empty()
    await subscribe("game", late._channel)
    async with asyncio.timeout(20):
        assert await late.receive(channel) == {"type": "catch.up"}
