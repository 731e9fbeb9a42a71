"""Asks the database and Redis whether they can be used, and leaves the database tidy."""

import logging
from contextlib import suppress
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


def merge_log() -> None:
    """Leaves all of a SQLite database in its main file, for a host who copies only that."""
    if connection.vendor != "sqlite":
        return
    try:
        with connection.cursor() as cursor:
            is_in_use, _, _ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if is_in_use:
            logger.warning("The database is still in use, so its -wal file holds the last changes")
    except Error as error:
        logger.error("The database's -wal file could not be merged: %s", error)
    finally:
        disconnect()
