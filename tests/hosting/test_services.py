"""PgBouncer, a Redis user with too few rights, and a worker that dies."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import psutil
import psycopg
import pytest

from benchmarks.client import Visitor
from benchmarks.server import Server, free_port, wait_until
from benchmarks.services import PgBouncer
from klondike_site.postgres import connection
from tests.hosting.crowd import Crowd
from tests.hosting.support import refusal, require, succeeds

ALL_RIGHTS = ["reset", "on", ">hunter2", "allkeys", "allchannels", "+@all"]


def test_two_machines_start_together_behind_pgbouncer(launch, hosted, postgres, tmp_path):
    require("pgbouncer")
    hosted["DATABASE_URL"] = postgres.new_database()  # So that both have it to migrate.
    with PgBouncer(postgres) as bouncer, ThreadPoolExecutor() as threads:
        settings = hosted | {"DATABASE_URL": bouncer.in_front_of(hosted["DATABASE_URL"])}
        starting = [threads.submit(launch, settings) for _ in range(2)]
        servers = [server.result() for server in starting]
        with psycopg.connect(hosted["DATABASE_URL"]) as direct:
            assert not direct.execute("SELECT FROM pg_locks WHERE locktype = 'advisory'").rowcount
        with Crowd(*servers) as crowd:
            crowd.plays_on()
            succeeds(servers[0], "backup", str(tmp_path / "site.jsonl.gz"))
        assert not any(player.told_to_wait for player in crowd.players)
        list(threads.map(Server.stop, servers))


def test_a_statement_that_is_given_up_on_is_cancelled(postgres, monkeypatch):
    monkeypatch.setattr(connection, "ANSWER_SECONDS", 0.1)
    monkeypatch.setattr(connection, "CANCEL_SECONDS", 10)
    timed = connection.TimedConnection.connect(postgres.url(), autocommit=True)
    with pytest.raises(psycopg.OperationalError, match="no answer"):
        timed.execute("SELECT pg_sleep(600)")
    assert timed.closed
    sleepers = "SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
    with psycopg.connect(postgres.url(), autocommit=True) as other:
        wait_until(lambda: not other.execute(sleepers).rowcount, "the statement to end")


def test_a_redis_user_needs_its_rights(launch, hosted, redis, tmp_path):
    def grant(*changes):
        with redis.client() as client:
            client.execute_command("ACL", "SETUSER", "limited", *ALL_RIGHTS, *changes)

    settings = hosted | {"REDIS_URL": redis.url.replace("//", "//limited:hunter2@")}
    grant("resetchannels")
    said = refusal(Server(tmp_path, settings), "serve", f"--port={free_port()}")
    assert "check REDIS_URL" in said
    assert "channel" in said

    grant()
    visitor = Visitor(launch(settings).url)
    for lost in ("resetchannels", "resetkeys", "-publish", "-subscribe", "-incrby"):
        grant(lost)
        probe = visitor.get("/readyz")
        assert (probe.status, probe.json()["redis"]) == (503, False), lost
    # The rights that docs/hosting.md lists.
    grant("resetchannels", "&klondike.*", "-@all", "+@read", "+@write", "+@pubsub", "+@connection")
    assert visitor.get("/readyz").status == 200


def test_a_workers_death_is_logged_and_takes_its_sockets_out_of_the_count(launch, hosted):
    server = launch(hosted | {"KLONDIKE_METRICS_TOKEN": "t0ken"}, workers=2)
    visitor = Visitor(server.url)
    table = visitor.sit(visitor.start_game())
    table.act("draw")
    port = table.socket.local_address[1]
    (worker,) = (
        child
        for child in psutil.Process(server.process.pid).children()
        if any(link.raddr and link.raddr.port == port for link in child.net_connections())
    )
    os.kill(worker.pid, signal.SIGKILL)
    wait_until(lambda: f"Worker {worker.pid} died or hung (status -9)" in server.log, "the log")
    wait_until(lambda: not server.metrics()['klondike_open_sockets{kind="game"}'], "the count")
    assert server.metrics()["klondike_moves_total"] == 1
    table.socket.close()
    server.kill()
