"""One process on SQLite, under play. `Crowd` checks that no move is lost or doubled."""

import resource
import sys

import pytest

from benchmarks.client import Visitor
from benchmarks.server import wait_until
from tests.hosting.crowd import Crowd
from tests.hosting.relay import Relay
from tests.hosting.support import close_code


def test_the_server_killed_twenty_times(launch):
    server = launch()
    with Crowd(server) as crowd:
        for _ in range(20):
            crowd.plays_on()
            server.kill()
            server.start()


def test_a_graceful_stop_tells_sockets_to_come_back(launch):
    server = launch()
    visitor = Visitor(server.url)
    with Crowd(server) as crowd, visitor.sit(visitor.start_game()) as table:
        crowd.plays_on()
        server.stop()
        assert close_code(table) == 1012
        assert "Stopping" in server.log
        assert "ERROR" not in server.log
        server.start()


def test_a_connection_cut_between_the_commit_and_the_reply(launch):
    with Relay((server := launch()).port) as relay:
        relay.manage = server.manage
        with Crowd(relay) as crowd:
            for _ in range(10):
                crowd.plays_on()
                relay.cut_instead_of(b'"ack"')
                wait_until(lambda: not relay.cues, "the cut")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process")
def test_a_disk_that_refuses_writes(launch):
    server = launch()
    with Crowd(server) as crowd:
        crowd.plays_on()
        # Room for the log, but not for the database's next pages.
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (40_000, usual[1]))
        crowd.until(lambda player: player.told_to_wait, "refusals")
        page = Visitor(server.url).post("/games/", kind="klondike")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)

        assert "can’t save just now" in crowd.players[0].told_to_wait[0]
        assert page.status == 503
        assert "can’t save just now" in page.text
        assert "The database failed" in server.log
