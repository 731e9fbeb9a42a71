"""A database that neither answers nor hangs up. Everyone hears in time, and no move is lost."""

import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial

from django.db import connection
from django.http import HttpResponse

from benchmarks.client import Visitor
from games.web.middleware import SteadySessionMiddleware
from tests.hosting.crowd import Crowd
from tests.hosting.support import sign_up

PROMISED_SECONDS = 10
PLAYERS = 24
"""More than a process has threads or pooled connections."""
TOLD = "can’t save just now"


@contextmanager
def locked(file):
    with closing(sqlite3.connect(file, timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def page_is_told(ask):
    page = ask()
    assert (page.status, TOLD in page.text) == (503, True), page


def probe_is_told(url):
    probe = Visitor(url).get("/readyz")
    assert (probe.status, probe.json()["database"]) == (503, False)


def posted_move_is_told(visitor, game):
    move = json.dumps({"id": "posted", "version": 0, "action": "draw"}).encode()
    reply = visitor.post(f"{game}actions/", move).json()
    assert (reply["ack"], reply["code"], TOLD in reply["message"]) == ("posted", "busy", True)


def new_socket_is_told(visitor, game):
    with visitor.sit(game) as table:
        assert TOLD in table.first["message"]


def each_move_in_a_row_is_told(table):
    for _ in range(4):
        table.socket.send(json.dumps(table.message("draw")))
    assert [TOLD in table.receive()["message"] for _ in range(4)] == [True] * 4


def everyone_hears(server, outage, pages):
    visitor = Visitor(server.url)
    sign_up(visitor)
    game = visitor.start_game()
    askers = [
        partial(probe_is_told, server.url),
        partial(posted_move_is_told, visitor, game),
        partial(new_socket_is_told, visitor, game),
        partial(page_is_told, partial(visitor.post, "/preferences/", felt="wine")),
        partial(page_is_told, partial(visitor.post, "/games/", kind="klondike")),
        *(partial(page_is_told, partial(Visitor(server.url).get, page)) for page in pages),
    ] * 4
    with (
        Crowd(server, size=PLAYERS) as crowd,
        visitor.sit(game) as table,
        ThreadPoolExecutor(len(askers) + 1) as threads,
    ):
        crowd.plays_on(2)
        with outage:
            started = time.monotonic()
            asked = [*map(threads.submit, [*askers, partial(each_move_in_a_row_is_told, table)])]
            crowd.until(lambda player: player.told_to_wait, "refusals")
            for answer in asked:
                answer.result()
            seconds = time.monotonic() - started
            print(f"The last of them heard after {seconds:.1f} s")
            assert seconds < PROMISED_SECONDS
            assert Visitor(server.url).get("/healthz").status == 200
        crowd.plays_on(2)
        assert server.readiness()["database"]
    assert all(TOLD in told for player in crowd.players for told in player.told_to_wait)


def test_sqlite_locked(launch):
    server = launch()
    everyone_hears(server, locked(server.folder / "data" / "db.sqlite3"), pages=[])


def test_postgresql_frozen(launch, hosted, postgres):
    everyone_hears(launch(hosted), postgres.frozen(), pages=["/leaderboard/", "/daily/"])


def test_an_outage_as_the_session_is_saved_is_told_as_one(transactional_db, rf):
    def view(request):
        request.session.create()
        request.session["seen"] = True
        connection.cursor().execute("PRAGMA query_only = ON")
        return HttpResponse()

    try:
        response = SteadySessionMiddleware(view)(rf.get("/"))
    finally:
        connection.cursor().execute("PRAGMA query_only = OFF")
    assert (response.status_code, TOLD in response.text) == (503, True)
