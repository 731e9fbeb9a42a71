"""What a real server asks of the disk, and in which order, as strace reports it."""

import json
import re
import sys
from contextlib import ExitStack
from typing import NamedTuple

import pytest

from benchmarks.client import Visitor
from benchmarks.server import Server, wait_until
from klondike_site import paths
from klondike_site.sqlite.base import LOG_BYTES
from tests.hosting.support import in_shell, require

_CALL = re.compile(r"(\d+) +(?:(\w+)\(\d+<(.*?)>(.*)|<\.\.\. \w+ resumed>(.*))")
_WRITE_LOCK = re.compile(
    r"F_SETLK, {l_type=F_(\w+), l_whence=SEEK_SET, l_start=120, l_len=1}\) = 0"
)
FLUSHES = ("fsync", "fdatasync")


class Call(NamedTuple):
    name: str
    file: str
    rest: str


class Trace:
    def __init__(self, file, *options):
        self.file = file
        names = "fsync,fdatasync,read,write,pwrite64,fcntl"
        watch = ["-D", "-f", "--seccomp-bpf", "-y", "-s", "9000", "-e", f"trace={names}"]
        manage = [sys.executable, str(paths.ROOT / "manage.py")]
        self.command = [require("strace"), *watch, *options, "-o", str(file), *manage]

    def calls(self):
        """In the order that they ended."""
        begun = {}
        for found in filter(None, map(_CALL.match, self.file.read_text().splitlines())):
            thread, name, file, rest, end = found.groups()
            if end is not None and thread in begun:
                call = begun.pop(thread)
                yield call._replace(rest=call.rest + end)
            elif name and rest.endswith("<unfinished ...>"):
                begun[thread] = Call(name, file, rest.removesuffix(" <unfinished ...>"))
            elif name:
                yield Call(name, file, rest)

    def fate_of(self, message_id):
        """What befell a move, up to its acknowledgement."""
        events = []
        for call in self.calls():
            if call.file.endswith("-wal") and call.name in FLUSHES:
                events.append("flushed")
            elif call.file.endswith("-wal") and message_id in call.rest:
                events.append("written")
            elif call.file.startswith("socket") and f'\\"ack\\":\\"{message_id}\\"' in call.rest:
                return [*events, "acknowledged"]
        return []


@pytest.fixture
def slow_disk(launch, tmp_path):
    trace = Trace(tmp_path / "trace", "-e", f"inject={','.join(FLUSHES)}:delay_enter=50000")
    return launch({"KLONDIKE_CHORES": "off"}, manage=trace.command), trace


def test_moves_are_flushed_before_they_are_acknowledged_and_share_their_flushes(slow_disk):
    server, trace = slow_disk
    visitors = [Visitor(server.url) for _ in range(12)]
    games = [visitor.start_game() for visitor in visitors]
    posted = {"id": "by-http", "version": 0, "action": "draw"}
    assert visitors[0].post(f"{games[0]}actions/", json.dumps(posted).encode()).status == 200
    with ExitStack() as stack:
        tables = [stack.enter_context(v.sit(game)) for v, game in zip(visitors, games, strict=True)]
        for action in ("draw", "undo", "resign"):
            for number, table in enumerate(tables):
                table.socket.send(json.dumps(table.message(action) | {"id": f"{action}-{number}!"}))
            assert {table.receive()["type"] for table in tables} == {"board"}
    ids = [f"{action}-{n}!" for action in ("draw", "undo", "resign") for n in range(len(tables))]
    wait_until(lambda: all(map(trace.fate_of, ids[-len(tables) :])), "the trace")

    fates = [trace.fate_of(message_id) for message_id in ids]
    for fate in fates:
        assert "flushed" in fate[fate.index("written") :]
    flushes_before = {fate[: fate.index("written")].count("flushed") for fate in fates}
    assert len(flushes_before) <= len(ids) / 3


def test_the_database_file_is_written_only_while_no_commit_can_be_made(launch, tmp_path):
    """That is what a checkpoint does. This command writes enough to need several."""
    site, trace = launch(), Trace(tmp_path / "trace")
    Visitor(site.url).start_game()
    in_shell(
        Server(site.folder, manage=trace.command),
        "import time\n"
        "for digit in range(8):\n"
        f"    Deal.objects.update(setup=str(digit) * {LOG_BYTES // 2})\n"
        "    time.sleep(0.1)",
    )
    wait_until(lambda: "+++ exited" in trace.file.read_text()[-200:], "the trace")
    is_locked, pages = False, []
    for call in trace.calls():
        if call.file.endswith("-shm") and (lock := _WRITE_LOCK.search(call.rest)):
            is_locked = lock[1] == "WRLCK"
        elif call.name == "pwrite64" and call.file.endswith("db.sqlite3"):
            pages.append(is_locked)
    assert set(pages) == {True}
    assert (site.folder / "data" / "db.sqlite3-wal").stat().st_size < 3 * LOG_BYTES


def test_the_log_is_merged_when_the_database_file_is_a_link(tmp_path):
    """SQLite then keeps the log beside the link's target."""
    link, target = tmp_path / "link.sqlite3", tmp_path / "target.sqlite3"
    link.symlink_to(target)
    size = in_shell(
        Server(tmp_path, {"DATABASE_URL": f"sqlite:///{link}"}),
        "import os, time\n"
        "from django.db import connection\n"
        "cursor = connection.cursor()\n"
        "cursor.execute('CREATE TABLE filler (text)')\n"
        "for _ in range(8):\n"
        f"    cursor.execute('INSERT INTO filler VALUES (zeroblob({LOG_BYTES // 2}))')\n"
        "    time.sleep(0.1)\n"
        f"print(os.path.getsize('{target}-wal'))",
    )
    assert int(size) < 3 * LOG_BYTES
