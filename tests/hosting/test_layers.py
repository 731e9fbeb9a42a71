import asyncio

import pytest
from redis import Redis

from klondike_site.layers import LocalLayer
from klondike_site.redis_layer import CATCH_UP, RedisLayer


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


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.01)


async def member(layer, group="game"):
    await layer.group_add(group, channel := await layer.new_channel())
    return channel


async def heard(layer, channel, sender):
    """All that the channel gets before a last message from the sender."""
    await sender.group_send("game", last := {"type": "last"})
    messages = []
    async with asyncio.timeout(20):
        while (message := await layer.receive(channel)) != last:
            messages.append(message)
    return messages


@pytest.fixture
async def two_processes(redis, monkeypatch):
    monkeypatch.setattr("klondike_site.redis_layer.JOIN_SECONDS", 20)
    layers = [RedisLayer(redis.url) for _ in range(2)]
    for layer in layers:
        layer.start()
    await until(lambda: all(layer._is_linked for layer in layers))
    yield layers
    for layer in layers:
        layer._link.cancel()
    await asyncio.wait([layer._link for layer in layers])


async def test_boards_sent_as_another_process_joins_reach_it_once_and_in_order(two_processes):
    mover, joiner = two_processes
    own, other = await member(mover), await member(joiner)
    boards = [{"type": "board.changed", "board": number} for number in range(20)]
    for board in boards:
        await mover.group_send("game", board)
    assert await heard(joiner, other, mover) == boards
    assert await heard(mover, own, mover) == boards


async def test_a_message_that_was_not_sent_has_other_processes_catch_up(two_processes, redis):
    cut_off, peer = two_processes
    channel = await member(peer)
    with Redis.from_url(redis.url) as client:
        client.client_kill_filter(_type="normal")
    await cut_off.group_send("game", {"type": "board.changed", "board": 1})
    async with asyncio.timeout(20):
        assert await peer.receive(channel) == CATCH_UP
    assert await heard(peer, channel, cut_off) == []


async def test_a_process_that_lost_its_subscriptions_catches_up_once(two_processes, redis):
    cut_off, peer = two_processes
    channel = await member(cut_off)
    await member(peer)
    with Redis.from_url(redis.url) as client:
        client.client_kill_filter(_type="pubsub")
    async with asyncio.timeout(20):
        assert await cut_off.receive(channel) == CATCH_UP
    await until(lambda: peer._is_linked)
    assert await heard(cut_off, channel, peer) == []


async def test_a_late_subscription_catches_up_once_it_has_begun(two_processes, monkeypatch):
    late, peer = two_processes
    monkeypatch.setattr("klondike_site.redis_layer.JOIN_SECONDS", 0)
    channel = await member(late)
    assert late._queues[channel].empty()
    async with asyncio.timeout(20):
        assert await late.receive(channel) == CATCH_UP
    assert await heard(late, channel, peer) == []
