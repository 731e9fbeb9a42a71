"""The allowance of messages, on a clock that stands still until it is moved."""

from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync

from games import limits
from games.refusals import RequestError
from games.socket import pace


@pytest.fixture
def clock(settings, monkeypatch):
    settings.RATE_LIMITS = True
    clock = SimpleNamespace(now=0.0)
    clock.time = clock.monotonic = lambda: clock.now
    for module in (pace, limits):
        monkeypatch.setattr(module, "time", clock)
    monkeypatch.setattr(pace, "_buckets", {})
    return clock


@async_to_sync
async def allowed(tries, player=1, address="home"):
    count = 0
    for _ in range(tries):
        try:
            await pace.spend(player, address)
            count += 1
        except RequestError:
            pass
    return count


def test_a_player_who_keeps_to_the_pace_is_never_refused(clock):
    assert allowed(200) == 120
    for _ in range(25):
        clock.now += 1
        assert allowed(30) == 30
    clock.now += 11
    assert (allowed(1, player=2, address="other"), len(pace._buckets)) == (1, 2)


def test_more_processes_give_no_more_and_few_messages_reach_the_cache(clock, monkeypatch):
    calls, add = [], limits.Rate.add
    monkeypatch.setattr(limits.Rate, "add", lambda *given: calls.append(given) or add(*given))
    total = 0
    for _ in range(10):
        monkeypatch.setattr(pace, "_buckets", {})
        total += allowed(120)
    # Past the 440 of a window, each process learns of it with its first lot.
    assert total == 440 + 7 * pace.LOT
    assert len(calls) == 2 * total / pace.LOT


def test_more_guests_give_an_address_no_more(clock):
    assert sum(allowed(120, player=number) for number in range(20)) == 1200
    assert allowed(1, player=99, address="other") == 1
