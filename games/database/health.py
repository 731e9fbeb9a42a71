"""Asks the database and Redis whether they can be used, and leaves the database tidy."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import Any

from channels.layers import get_channel_layer
from django.core.cache import cache
from django.db import Error, connection, transaction

from games.models import Deal

logger = logging.getLogger(__name__)


def database_answers() -> bool:
    try:
        if connection.vendor == "sqlite":
            # Takes the write lock and lets it go: a locked SQLite can still be read.
            with transaction.atomic():
                pass
        Deal.objects.exists()
    except Error:
        disconnect()
        return False
    return True


def disconnect() -> None:
    with suppress(Error):
        connection.close()


def check_redis() -> None:
    """Raises `RedisError` unless it allows all that the site asks of it. A ping proves little."""
    users: list[Any] = [get_channel_layer(), cache]
    for user in users:
        user.check()


def close_for_good() -> None:
    """SQLite's last connection merges the log, which leaves the whole database in its main file."""
    disconnect()
    if connection.vendor == "sqlite" and Path(f"{connection.settings_dict['NAME']}-wal").exists():
        logger.warning("The database is still in use, so its -wal file holds the last changes")
