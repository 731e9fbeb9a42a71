"""The limits, on a real server that has them on."""

import json
import time
from functools import partial
from itertools import count

import pytest
from websockets.exceptions import ConnectionClosed

from benchmarks.client import Visitor
from benchmarks.server import Server
from games import limits

_addresses = (f"198.51.100.{number}" for number in count(1))


@pytest.fixture(scope="module")
def site(tmp_path_factory, _compiled_solvers):
    settings = {"KLONDIKE_RATE_LIMITS": "on", "KLONDIKE_TRUSTED_PROXIES": "127.0.0.1"}
    with Server(tmp_path_factory.mktemp("limits"), settings) as server:
        yield server


@pytest.fixture
def visit(site):
    """Makes visitors who share an address, against which nothing has been counted yet."""
    yield partial(Visitor, site.url, address=next(_addresses))
    assert "Traceback" not in site.log


def first_refused(attempt, most):
    """Counts are in fixed windows, so a run that straddles two can get twice as far."""
    for number in range(2 * most + 1):
        if (response := attempt(number)).status == 429:
            return number, response.text
    raise AssertionError("Nothing was refused")


def test_a_flood_is_refused_then_cut_off_while_others_play(visit):
    flooder, other = visit(), visit()
    with flooder.sit(flooder.start_game()) as table, other.sit(other.start_game()) as calm:
        codes = []
        with pytest.raises(ConnectionClosed) as closed:
            for _ in range(100):
                for _ in range(50):
                    table.socket.send(json.dumps(table.message("redo")))
                codes += [table.receive()["code"] for _ in range(50)]
                assert calm.act("draw")["type"] == "board"
        assert closed.value.rcvd.code == 1008
        assert codes.index("busy") >= limits.PLAYER_MESSAGES.burst - 1


def test_the_allowance_follows_the_player_to_a_new_socket_and_to_http(visit):
    visitor, burst = visit(), limits.PLAYER_MESSAGES.burst
    game, answered, started = visitor.start_game(), 0, time.monotonic()
    for _ in range(3):
        with visitor.sit(game) as table:
            if table.first["type"] == "board":
                answered += sum(table.act("look")["type"] == "board" for _ in range(burst))
    look = json.dumps({"id": 1, "version": 0, "action": "look"}).encode()
    for _ in range(40):
        answered += visitor.post(f"{game}actions/", look).json()["type"] == "board"
    earned = limits.PLAYER_MESSAGES.a_second * (time.monotonic() - started)
    assert burst - 1 <= answered <= burst + earned


def test_sockets_a_player_and_new_games_an_address(visit):
    visitor = visit()
    game = visitor.start_game()
    tables = [visitor.sit(game) for _ in range(limits.SOCKETS_A_PLAYER + 1)]
    assert [table.first["type"] for table in tables[-2:]] == ["board", "refused"]
    assert "tables open already" in tables[-1].first["message"]
    for table in tables:
        table.socket.close()
    most = limits.NEW_GAMES.most
    number, page = first_refused(lambda _: visitor.post("/games/", kind="klondike"), most)
    assert (number >= most - 1, "Too many new games" in page) == (True, True)


def test_new_guests_an_address(visit):
    most = limits.NEW_GUESTS.most
    number, page = first_refused(lambda _: visit().post("/games/", kind="klondike"), most)
    assert (number >= most, "Too many new guests" in page) == (True, True)


def test_sign_up_and_sign_in_are_limited_and_the_admin_has_no_form_of_its_own(visit):
    visitor = visit()
    assert first_refused(lambda n: visitor.sign_up(f"name{n}", "short"), 60)[0] == 60
    assert visitor.post("/admin/login/", username="root", password="x").path == "/accounts/login/"
    pages = [visitor.post("/accounts/login/", login="root", password="x").text for _ in range(6)]
    assert ["Too many failed" in page for page in pages] == [False] * 5 + [True]
