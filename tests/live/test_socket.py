"""The protocol, on real sockets to the real server."""

import json
import time
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from benchmarks.client import Table, Visitor
from benchmarks.server import wait_until
from games.models import Game, Player
from tests.factories import PASSWORD, account, klondike_game

BOARD_FIELDS = {
    *("version", "kind", "view", "legal", "click", "score", "moves", "seconds", "status"),
    *("assisted", "stuck", "can_undo", "can_redo", "auto"),
}


@pytest.fixture
def visitor(server):
    return Visitor(server.url)


def signed_in(server, player):
    visitor = Visitor(server.url)
    visitor.post("/accounts/login/", login=player.username, password=PASSWORD)
    return visitor


def close_code(table):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            table.receive()
    return closed.value.rcvd.code


def test_the_sender_alone_gets_the_ack_and_every_socket_gets_the_board(visitor):
    game = visitor.start_game()
    with visitor.sit(game) as first, visitor.sit(game) as second:
        assert first.first.keys() >= BOARD_FIELDS
        assert first.act("hint")["type"] == "hint"
        reply, pushed = first.act("draw"), second.receive()
        assert pushed == {key: value for key, value in reply.items() if key != "ack"}
        posted = visitor.post(f"{game}actions/", json.dumps(first.message("undo")).encode()).json()
        assert first.receive()["version"] == second.receive()["version"] == posted["version"] == 2
        visitor.start_game()
        assert first.receive()["status"] == "lost"


@pytest.mark.parametrize(
    ("frame", "code", "ack"),
    [
        ("draw", "malformed", None),
        ("[]", "malformed", None),
        (b'{"id": "a", "version": 0, "action": "draw"}', "malformed", None),
        ('{"version": 0, "action": "draw"}', "malformed", None),
        ('{"id": "a", "version": "0", "action": "draw"}', "malformed", "a"),
        ('{"id": "a", "version": false, "action": "draw"}', "malformed", "a"),
        ('{"id": "a", "version": 0, "action": 3}', "malformed", "a"),
        ('{"id": "a", "version": 0, "action": "fly"}', "malformed", "a"),
        ('{"id": "a", "version": 0, "action": "KS-F"}', "illegal", "a"),
        ('{"id": "a", "version": 0, "action": "undo"}', "illegal", "a"),
    ],
)
def test_a_bad_message_gets_one_refusal_and_the_socket_plays_on(visitor, frame, code, ack):
    with visitor.sit(visitor.start_game()) as table:
        table.socket.send(frame)
        refusal = table.receive()
        assert refusal.pop("message")
        assert refusal == {"type": "refused", "code": code, "ack": ack, "version": 0}
        table.socket.send(json.dumps(table.message("draw")))
        assert table.receive()["version"] == 1


def test_random_frames_each_get_one_refusal(visitor):
    random = Random(4)
    with visitor.sit(visitor.start_game()) as table:
        for _ in range(300):
            text = "".join(
                random.choices('{}[]":,\\ idversionact0-9é\x00', k=random.randint(0, 60))
            )
            table.socket.send(
                random.choice([text, text.encode(), f'{{"id": 1, "action": {text}}}'])
            )
            assert table.receive()["code"] == "malformed"
        assert table.act("look")["version"] == 0


@pytest.mark.parametrize(
    ("query", "accepted", "word"),
    [("", "fr-FR", "rien"), ("?language=en", "fr", "nothing"), ("?language=fr", "de", "rien")],
)
def test_refusals_speak_the_pages_language_or_else_the_browsers(visitor, query, accepted, word):
    handshake = visitor.handshake(visitor.start_game() + query)
    handshake["additional_headers"]["Accept-Language"] = accepted
    with connect(**handshake) as socket:
        assert word in Table(socket).act("undo")["message"]


def test_a_board_follows_stale(visitor):
    with visitor.sit(visitor.start_game()) as table:
        old = table.message("undo")
        table.act("draw")
        assert table.exchange(old)["code"] == "stale"
        assert table.receive()["version"] == 1


def test_frames_over_4_kb_or_not_utf8_close_the_socket(visitor):
    game = visitor.start_game()
    with visitor.sit(game) as table:
        table.socket.send(json.dumps(table.message("draw")).ljust(4096))
        assert table.receive()["version"] == 1
        table.socket.send(json.dumps(table.message("draw")).ljust(4097))
        assert close_code(table) == 1009
    with visitor.sit(game) as table:
        table.socket.send(b"\xff\xfe", text=True)
        assert close_code(table) == 1007
    assert Game.objects.get().version == 1
    assert visitor.post(f"{game}actions/", b" " * 70_000).status == 413
    assert visitor.post("/games/import/", b" " * 70_000).status == 400


def test_signing_out_closes_that_browsers_sockets_only(server):
    game = klondike_game(player := account(password=PASSWORD)).get_absolute_url()
    here, elsewhere = signed_in(server, player), signed_in(server, player)
    with here.sit(game) as leaving, elsewhere.sit(game) as staying:
        here.post("/accounts/logout/")
        assert close_code(leaving) == 4001
        assert staying.act("draw")["version"] == 1
    with pytest.raises(InvalidStatus):
        here.sit(game)


@pytest.mark.locking
def test_staff_watch_without_acting_and_a_ban_closes_the_players_socket(server, visitor):
    game, staff = visitor.start_game(), signed_in(server, account(password=PASSWORD, is_staff=True))
    with visitor.sit(game) as table, staff.sit(game) as watcher:
        assert watcher.act("draw")["code"] == "forbidden"
        table.act("draw")
        assert watcher.receive()["version"] == 1
        guest = Player.objects.get(is_guest=True)
        staff.post("/admin/games/player/", action="ban", _selected_action=guest.pk)
        assert close_code(table) == 4001


@pytest.mark.locking
def test_playing_time_stops_only_when_the_last_table_closes(visitor):
    game = visitor.start_game()
    with visitor.sit(game) as staying:
        with visitor.sit(game) as leaving:
            leaving.act("draw")
        staying.act("look")
        wait_until(lambda: Game.objects.get().open_until > time.time() + 30, "the lease")
    wait_until(lambda: Game.objects.get().open_until <= time.time(), "the end of the lease")
    time.sleep(0.3)
    with visitor.sit(game) as back:
        assert back.first["seconds"] - back.first["playing_seconds"] >= 0.3
