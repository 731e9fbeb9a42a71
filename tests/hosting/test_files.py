"""What the site leaves on the disk: its database after a stop, and backups."""

import fcntl
import io
import json
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from subprocess import PIPE

import pytest
from django.db import connection, models
from django.test.utils import isolate_apps

from benchmarks.client import Visitor
from benchmarks.server import Server
from games.ops import backups, whole_files


def test_after_a_clean_stop_the_main_file_holds_everything(launch, tmp_path):
    server = launch()
    visitor = Visitor(server.url)
    with visitor.sit(visitor.start_game()) as table:
        for _ in range(13):
            table.act("draw")
        server.stop()
    copy = shutil.copy(server.folder / "data" / "db.sqlite3", tmp_path)
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT version FROM games_game").fetchall() == [(13,)]
        assert database.execute("SELECT count(*) FROM games_step").fetchone() == (14,)


def test_a_backup_is_flushed_before_it_is_named_and_its_name_after(
    transactional_db, tmp_path, monkeypatch
):
    file, flushed = tmp_path / "site.jsonl.gz", []

    def fsync(descriptor):
        status = os.fstat(descriptor)
        flushed.append((status.st_ino, status.st_size, file.exists()))

    monkeypatch.setattr(os, "fsync", fsync)
    backups.write_backup(file)
    content, name = flushed
    assert content == (file.stat().st_ino, file.stat().st_size, False)
    assert (name[0], name[2]) == (tmp_path.stat().st_ino, True)


def test_on_macos_a_backup_and_its_name_are_flushed_past_the_drives_cache(
    transactional_db, tmp_path, monkeypatch
):
    file, asked = tmp_path / "site.jsonl.gz", []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda it, what: asked.append((os.fstat(it).st_ino, what)))
    backups.write_backup(file)
    assert asked == [(file.stat().st_ino, 51), (tmp_path.stat().st_ino, 51)]


STALLED_BACKUP = """
import os, sys
from games.ops import backups, whole_files
def stall(out):
    print(os.urandom(200_000).hex(), file=out, flush=True)
    print("stalled", flush=True)
    sys.stdin.read()
backups._write_tables = stall
if {named}:
    whole_files._open_unnamed = lambda folder: None
backups.write_backup(backups.Path("backups/killed.gz"))
"""


@pytest.mark.parametrize("named", [False, True], ids=["as on Linux", "as on macOS"])
def test_a_killed_backup_leaves_no_dump_behind(transactional_db, tmp_path, monkeypatch, named):
    named, folder = named or sys.platform != "linux", tmp_path / "backups"
    if named:
        monkeypatch.setattr(whole_files, "_open_unnamed", lambda folder: None)
    command = ("shell", "--verbosity=0", "--command", STALLED_BACKUP.format(named=named))
    with Server(tmp_path).spawn(*command, stdin=PIPE, stdout=PIPE) as stalled:
        assert stalled.stdout.readline() == b"stalled\n"
        backups.write_backup(folder / "meanwhile.gz")
        stalled.kill()
    assert len(list(folder.iterdir())) == 1 + named
    backups.write_backup(folder / "next.gz")
    modes = {file.name: file.stat().st_mode & 0o777 for file in folder.iterdir()}
    assert modes == {"meanwhile.gz": 0o600, "next.gz": 0o600}


@isolate_apps("games")
def test_every_type_of_column_comes_back_as_it_was(transactional_db, monkeypatch):
    class Sample(models.Model):  # noqa: DJ008
        packed = models.BinaryField(null=True)
        length = models.DurationField()
        price = models.DecimalField(max_digits=5, decimal_places=2)
        made = models.DateTimeField(auto_now_add=True)

        class Meta:
            app_label = "games"

    tables = {"games_sample": Sample}
    monkeypatch.setattr(backups, "_tables", lambda apps: tables)
    with connection.schema_editor() as editor:
        editor.create_model(Sample)
    try:
        for packed in (bytes(range(256)), b"", None):
            Sample.objects.create(packed=packed, length=timedelta(-1, 2, 3), price=Decimal("1.10"))
        Sample.objects.update(made=datetime(2020, 1, 2, 3, 4, 5, 678901, UTC))
        before, out = list(Sample.objects.values()), io.StringIO()
        backups._write_tables(out)
        Sample.objects.all().delete()
        backups._load_tables(map(json.loads, out.getvalue().splitlines()[1:]), tables)
        assert list(Sample.objects.values()) == before
    finally:
        with connection.schema_editor() as editor:
            editor.delete_model(Sample)


def test_a_value_of_an_unknown_type_stops_the_backup():
    with pytest.raises(backups.BadBackup, match="Path"):
        backups._as_text(Path())
