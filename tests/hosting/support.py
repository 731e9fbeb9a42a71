"""What the hosting tests share."""

import os
from contextlib import suppress
from itertools import count

import pytest
from websockets.exceptions import ConnectionClosed

from benchmarks.client import Visitor
from benchmarks.services import NotInstalled, find_program
from tests.factories import LATIN_CROSS, PASSWORD

_names = count()


def missing(reason):
    (pytest.fail if os.environ.get("KLONDIKE_REQUIRE_SERVICES") else pytest.skip)(reason)


def require(*names):
    """The path of a program, under the first of these names that it has."""
    for name in names:
        with suppress(NotInstalled):
            return find_program(name)
    return missing(f"{' or '.join(names)} is not installed")


def sign_up(visitor):
    """Returns the new account's name."""
    name = f"member{next(_names)}"
    assert visitor.sign_up(name, PASSWORD).path == "/"
    return name


def signed_in(server, name):
    visitor = Visitor(server.url)
    assert visitor.post("/accounts/login/", login=name, password=PASSWORD).path == "/"
    return visitor


def on(server, visitor):
    """The same browser, whose next requests reach that process."""
    visitor.url = server.url
    return visitor


def win_pegs(visitor):
    game = visitor.start_game(kind="pegs", puzzle="latin-cross")
    with visitor.sit(game) as table:
        for move in LATIN_CROSS:
            table.act(move)
    assert table.board["status"] == "won"
    return game


def lose_klondike(visitor, **fields):
    game = visitor.start_game(kind="klondike", **fields)
    with visitor.sit(game) as table:
        for action in ("draw", "draw", "undo", "redo", "resign"):
            assert table.act(action)["type"] == "board"
    return game


def close_code(table):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            table.receive()
    return closed.value.rcvd and closed.value.rcvd.code


def succeeds(server, *command):
    """Runs a management command and returns what it printed."""
    done = server.manage(*command)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def refusal(server, *command):
    """Runs a management command that must fail in plain words, and returns them."""
    done = server.manage(*command)
    assert done.returncode == 1, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done.stderr


def in_shell(server, code):
    """Runs Python on the site's database, with its models imported."""
    return succeeds(server, "shell", "--verbosity=0", "--command", code).strip()
