"""Jobs that wait together for SQLite share a transaction, and none harms another."""

import asyncio
import threading

import pytest
from django.db import connection, transaction

from games.database.threads import in_database
from games.models import Player
from games.refusals import Code, RequestError

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL commits each job alone"),
]


async def together(*works):
    has_begun, gate = threading.Event(), threading.Event()
    ahead = asyncio.create_task(in_database(lambda: has_begun.set() or gate.wait(20)))
    await asyncio.to_thread(has_begun.wait, 20)
    answers = asyncio.gather(*map(in_database, works), return_exceptions=True)
    await asyncio.sleep(0)
    gate.set()
    await ahead
    return await answers


def add(name):
    return lambda: Player.objects.create(username=name).username


def names():
    return sorted(Player.objects.values_list("username", flat=True))


def refuse():
    add("refused")()
    raise LookupError


async def test_a_job_that_fails_loses_only_its_own_work():
    first, refused, last = await together(add("first"), transaction.atomic(refuse), add("last"))
    assert (first, type(refused), last) == ("first", LookupError, "last")
    assert names() == ["first", "last"]


@pytest.mark.parametrize("spoil", [add("first"), transaction.atomic(savepoint=False)(refuse)])
async def test_when_a_commit_is_spoilt_none_of_its_jobs_is_acknowledged(spoil):
    answers = await together(add("first"), spoil, add("last"))
    assert [(type(each), each.code) for each in answers] == [(RequestError, Code.BUSY)] * 3
    assert names() == []
    assert await in_database(add("later")) == "later"


def test_every_connection_flushes_the_drive_and_makes_no_checkpoint_of_its_own():
    wanted = {"synchronous": 2, "fullfsync": 1, "checkpoint_fullfsync": 1, "wal_autocheckpoint": 0}
    with connection.cursor() as cursor:
        assert {name: cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in wanted} == wanted
