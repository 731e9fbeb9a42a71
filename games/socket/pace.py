"""The allowance of messages, which follows a player and an address over sockets and HTTP.

Each process keeps its own buckets, and adds to the count that they all share once in `LOT`
messages, so that a move seldom waits for Redis. Only the event loop touches them.
"""

import time

from asgiref.sync import sync_to_async
from django.conf import settings

from games import limits
from games.limits import Pace
from games.refusals import Code, RequestError

LOT = 20
WINDOW_SECONDS = 10
"""Of the shared count."""


class Flood(RequestError):
    """The sender has gone on and on after being refused."""


def shared_rate(pace: Pace) -> limits.Rate:
    # One process alone never passes this, even with a lot carried over from the last window.
    most = pace.a_second * WINDOW_SECONDS + pace.burst + LOT
    return limits.Rate(pace.name, most, WINDOW_SECONDS, limits.TOO_FAST)


class _Bucket:
    def __init__(self, pace: Pace, who: object) -> None:
        self.refusals = 0
        self.used_at = time.monotonic()
        self._pace, self._who = pace, who
        self._tokens = float(pace.burst)
        self._unshared = 0
        self._shut_until = 0.0
        self._shared = shared_rate(pace)

    async def allows(self) -> bool:
        pace, now = self._pace, time.monotonic()
        self._tokens = min(pace.burst, self._tokens + (now - self.used_at) * pace.a_second)
        self.used_at = now
        if self._tokens < 1 or now < self._shut_until:
            self.refusals += 1
            return False
        if self._tokens >= pace.burst / 2:
            self.refusals = 0
        self._tokens -= 1
        self._unshared += 1
        if self._unshared == LOT:
            self._unshared = 0
            add = sync_to_async(self._shared.add, thread_sensitive=False)
            if await add(self._who, LOT) > self._shared.most:
                self._shut_until = now + self._shared.seconds_left()
        return True


_buckets: dict[tuple[str, object], _Bucket] = {}
"""The one that has rested longest comes first."""


async def spend(player_id: int, address: str) -> None:
    """Counts one message. One too many raises `RequestError`, and far too many `Flood`."""
    if not settings.RATE_LIMITS:
        return
    own = _bucket(limits.PLAYER_MESSAGES, player_id)
    if not await own.allows():
        is_flood = own.refusals > limits.FLOOD_REFUSALS
        raise (Flood if is_flood else RequestError)(Code.BUSY, limits.TOO_FAST)
    if not await _bucket(limits.ADDRESS_MESSAGES, address).allows():
        raise RequestError(Code.BUSY, limits.TOO_FAST)


def _bucket(pace: Pace, who: object) -> _Bucket:
    # After a rest this long, a bucket is as good as new.
    rested = time.monotonic() - WINDOW_SECONDS
    while _buckets and _buckets[oldest := next(iter(_buckets))].used_at < rested:
        del _buckets[oldest]
    bucket = _buckets.pop((pace.name, who), None) or _Bucket(pace, who)
    _buckets[pace.name, who] = bucket
    return bucket
