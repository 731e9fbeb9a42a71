"""Input that can't be parsed or stored gets a refusal, never a fault."""

import json
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.client import TIMEOUT, Visitor

FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=b"


def part(value, name='name="kind"'):
    return f"--b\r\nContent-Disposition: form-data; {name}\r\n\r\n{value}\r\n--b--\r\n"


def test_unreadable_requests(launch, postgres):
    server = launch({"DATABASE_URL": postgres.new_database()})
    visitor = Visitor(server.url)
    game = visitor.start_game()
    cookies = {cookie.name: cookie.value for cookie in visitor.cookies}
    usual = visitor.handshake(game)["additional_headers"] | {"X-CSRFToken": cookies["csrftoken"]}

    def ask(path, body=None, content_type=FORM, **headers):
        headers = usual | {"Content-Type": content_type} | headers
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=TIMEOUT)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()

    status, reply = ask(f"{game}actions/", part("draw"), MULTIPART)
    assert (status, json.loads(reply)["code"]) == (400, "malformed")
    for charset in ("", "; charset=UTF-8", "; charset=ISO-8859-1"):
        assert ask("/games/", part("klondike"), MULTIPART + charset)[0] == 302

    for content_type in ("a; b*=bad'x'%ff", "a; b*=idna''%ff", "a; charset*=utf-8''%00"):
        assert ask("/about/", None, content_type) == (
            400,
            "The Content-Type header can't be read; send UTF-8.\n",
        )
    for request in [
        ("/games/", part("xn--"), f"{MULTIPART}; charset=idna"),
        ("/accounts/login/", part(r"\ud800"), f"{MULTIPART}; charset=unicode_escape"),
        ("/games/", "kind=klondike", f"{FORM}; charset=latin-1"),
        ("/games/", part("x"), "multipart/form-data"),
        ("/games/", part("x"), f"{MULTIPART}; charset=hex"),
        ("/games/", part("x", "name*=bad'x'%ff"), MULTIPART),
        ("/games/", part("x", r"name*=unicode_escape''%5Cud800"), MULTIPART),
        ("/games/", part("\0"), MULTIPART),
        ("/accounts/login/", "login=%00&password=x"),
        ("/leaderboard/?mode=%00",),
    ]:
        assert ask(*request)[0] == 400, request
    assert ask("/players/a%00/")[0] == 404

    for key in (r'"abcdefgh\000"', r'"abcdefgh\377"', "a" * 3000):
        cookie = {"Cookie": f"sessionid={key}"}
        assert ask("/leaderboard/", **cookie)[0] == 200
        with pytest.raises(InvalidStatus, match="403"):
            connect(**visitor.handshake(game) | {"additional_headers": cookie}).__enter__()
    assert "The database failed" not in server.log
