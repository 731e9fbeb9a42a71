"""The cache behind rate limits and locks, when several processes share it."""

import logging
import time
import uuid
from contextlib import suppress
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2.0


class _Link:
    """One connection pool for the process: Django makes a cache object for every request."""

    def __init__(self, address: str) -> None:
        options = {"socket_timeout": 1, "socket_connect_timeout": 1, "retry": Retry(NoBackoff(), 1)}
        self.shared = RedisCache(address, {"OPTIONS": options})
        self.local = LocMemCache("redis-outage", {"OPTIONS": {"MAX_ENTRIES": 100_000}})
        self.retry_at = 0.0

    def call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self.retry_at:
            try:
                return getattr(self.shared, method)(*args, **kwargs)
            except RedisError as error:
                logger.warning("Redis is out of reach; limits are counted per process: %s", error)
                self.retry_at = time.monotonic() + RETRY_SECONDS
        return getattr(self.local, method)(*args, **kwargs)


def _forward(method: str) -> Any:
    return lambda self, *args, **kwargs: self.link.call(method, *args, **kwargs)


class ForgivingRedis(BaseCache):
    """Redis, or this process's memory while Redis is down, so that play and sign-in go on."""

    _links: dict[str, _Link] = {}

    def __init__(self, address: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.link = self._links.get(address) or self._links.setdefault(address, _Link(address))

    def check(self) -> None:
        """Raises `RedisError` unless every command that the limits use is allowed."""
        shared, key = self.link.shared, f"check:{uuid.uuid4().hex}"
        shared.add(key, 0, 60)
        shared.touch(key, 60)
        shared.get(key)
        with suppress(ValueError):  # Redis has dropped the key, as it may.
            shared.incr(key)
        shared.delete(key)

    add = _forward("add")
    get = _forward("get")
    set = _forward("set")
    touch = _forward("touch")
    delete = _forward("delete")
    incr = _forward("incr")
    clear = _forward("clear")
