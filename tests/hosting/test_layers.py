import asyncio

import pytest

from klondike_site.layers import LocalLayer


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
