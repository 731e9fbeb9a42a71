"""Long work in short spells, so that other players' moves get the lock and the processor."""

import time
from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet

GAMES = 100
ROWS = 1000
REST_SHARE = 2
"""A rest lasts this many times the spell before it: SQLite's waiting writers poll, not queue."""


def repeat(spell: Callable[[], bool]) -> None:
    """Calls `spell` until it says that there is no more to do."""
    while True:
        started = time.monotonic()
        if not spell():
            return
        # A spell that itself waited long for the lock has kept nobody waiting.
        time.sleep(min(1, REST_SHARE * (time.monotonic() - started)))


def delete_some(rows: QuerySet[Any]) -> bool:
    """Deletes one batch, and returns whether more may be left."""
    batch = rows.model._default_manager.filter(pk__in=rows.values("pk")[:ROWS])
    deleted: int = batch.delete()[0]
    return deleted >= ROWS


def delete_all(rows: QuerySet[Any]) -> None:
    repeat(lambda: delete_some(rows))
