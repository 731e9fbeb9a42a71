"""Two processes on PostgreSQL and Redis, under play. `Crowd` checks that no move is lost."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median

import pytest

from benchmarks.client import Visitor
from benchmarks.server import wait_until
from tests.hosting.crowd import Crowd
from tests.hosting.relay import Relay
from tests.hosting.support import on, sign_up


@contextmanager
def stopped(service, how):
    service.stop(how)
    try:
        yield
    finally:
        service.start()


def readiness(server):
    response = Visitor(server.url).get("/readyz")
    return response.status, response.json()["database"], response.json()["redis"]


def test_redis_restarted(pair, redis):
    first, second = pair
    visitor = Visitor(first.url)
    game = visitor.start_game()
    with Crowd(*pair) as crowd, visitor.sit(game) as here, on(second, visitor).sit(game) as there:
        crowd.plays_on()
        with stopped(redis, signal.SIGKILL):
            crowd.plays_on()
            here.act("draw")
            assert readiness(first) == (503, True, False)
            newcomer = Visitor(second.url)
            sign_up(newcomer)
            with newcomer.sit(newcomer.start_game()) as table:
                assert table.act("draw")["version"] == 1

        assert there.receive()["version"] == 1, "The push that it missed"
        there.act("draw")
        assert here.receive()["version"] == 2
        assert readiness(first) == (200, True, True)
    assert not any(player.told_to_wait for player in crowd.players)


def test_redis_frozen_or_its_connections_cut(pair, redis):
    visitor = Visitor(pair[0].url)
    game = visitor.start_game()
    with visitor.sit(game) as here, on(pair[1], visitor).sit(game) as there:
        with redis.frozen():
            assert here.act("draw")["version"] == 1
            wait_until(lambda: "TimeoutError" in pair[0].log, "the outage to be noticed")
            assert here.act("draw")["version"] == 2
        while there.receive()["version"] < 2:
            pass
        with redis.client() as client:
            client.client_kill_filter(_type="pubsub")
        there.act("draw")
        assert here.receive()["version"] == 3


def test_a_site_starts_without_redis_and_takes_it_up(pair, redis):
    first, second = pair
    second.stop()
    visitor = Visitor(first.url)
    with visitor.sit(game := visitor.start_game()) as here:
        with stopped(redis, signal.SIGKILL):
            second.start()
            there = on(second, visitor).sit(game)
            assert there.act("draw")["version"] == 1
        assert "Starting without Redis" in second.log
        with there:
            assert here.receive()["version"] == 1
            here.act("draw")
            assert there.receive()["version"] == 2


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGQUIT], ids=["cleanly", "by a crash"])
def test_postgresql_restarted(pair, postgres, how):
    with Crowd(*pair) as crowd:
        crowd.plays_on()
        with stopped(postgres, how), ThreadPoolExecutor() as threads:
            page = threads.submit(crowd.players[0].visitor.get, "/leaderboard/")
            assert Visitor(pair[0].url).get("/healthz").status == 200
            assert readiness(pair[0]) == (503, False, True)
            assert page.result().status == 503
            crowd.until(lambda player: player.told_to_wait, "refusals")


def test_a_restart_of_postgresql_between_visits_goes_unnoticed(pair, postgres):
    visitor = Visitor(pair[0].url)
    with visitor.sit(visitor.start_game()) as table:
        # Fills the pool, all of whose connections are about to die.
        with ThreadPoolExecutor(12) as threads:
            list(threads.map(visitor.get, ["/leaderboard/"] * 48))
        with stopped(postgres, signal.SIGINT):
            pass
        assert visitor.get("/leaderboard/").status == 200
        assert table.act("draw")["type"] == "board"


def test_postgresql_refuses_writes(pair, postgres):
    def set_read_only(value):
        postgres.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
        postgres.execute("SELECT pg_reload_conf()")

    with Crowd(*pair) as crowd:
        crowd.plays_on()
        set_read_only("on")
        try:
            crowd.until(lambda player: player.told_to_wait, "refusals")
            page = Visitor(pair[0].url).post("/games/", kind="klondike")
            assert Visitor(pair[0].url).get("/leaderboard/").status == 200
        finally:
            set_read_only("off")

        assert "can’t save just now" in crowd.players[0].told_to_wait[0]
        assert page.status == 503
        assert "can’t save just now" in page.text


def test_a_move_is_one_round_trip_and_survives_the_loss_of_its_answer(launch, hosted, postgres):
    with Relay(postgres.port) as relay:
        address = hosted["DATABASE_URL"].replace(f":{postgres.port}/", f":{relay.port}/")
        server = launch(hosted | {"DATABASE_URL": address, "KLONDIKE_CHORES": "off"})
        visitor = Visitor(server.url)
        with visitor.sit(visitor.start_game()) as table:

            def round_trips(action):
                relay.questions.clear()
                assert table.act(action)["type"] == "board"
                return len(relay.questions)

            # A connection's first move also prepares the statement.
            assert median(round_trips("draw") for _ in range(21)) == 1
            assert median(round_trips("undo") for _ in range(9)) == 2
        with Crowd(server) as crowd:
            while not any(player.told_to_wait for player in crowd.players):
                crowd.plays_on()
                relay.cut_instead_of(b"INSERT 0 1")
                wait_until(lambda: not relay.cues, "the cut")
        server.stop()


def test_one_process_of_two_is_killed(pair):
    with Crowd(*pair) as crowd:
        crowd.plays_on()
        pair[1].kill()
        try:
            crowd.plays_on()
        finally:
            pair[1].start()


@pytest.mark.parametrize("is_resent", [True, False], ids=["one message", "two messages"])
def test_two_processes_given_the_same_move_at_once(pair, is_resent):
    visitor = Visitor(pair[0].url)
    game = visitor.start_game()
    with Crowd(*pair), visitor.sit(game) as here, on(pair[1], visitor).sit(game) as there:
        for version in range(40):
            ids = {here: f"a{version}", there: f"{'a' if is_resent else 'b'}{version}"}
            for table, id_ in ids.items():
                table.socket.send(json.dumps({"id": id_, "version": version, "action": "draw"}))
            outcomes = []
            for table, id_ in ids.items():
                while (reply := table.receive()).get("ack") != id_:
                    pass
                outcomes.append(reply.get("code", "done"))
                assert reply["version"] == version + 1
            assert sorted(outcomes) == ["done", "done" if is_resent else "stale"]
