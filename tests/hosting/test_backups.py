import gzip
import re
from pathlib import Path
from secrets import token_urlsafe

import pytest
from django.core.management import CommandError, call_command

from benchmarks.client import Visitor
from benchmarks.server import Server
from games.models import Game, Player
from tests import factories
from tests.hosting.crowd import Crowd
from tests.hosting.support import (
    in_shell,
    lose_klondike,
    on,
    refusal,
    sign_up,
    signed_in,
    succeeds,
    win_pegs,
)

KEY = {"SECRET_KEY": "the same key keeps everyone signed in"}


def rows_of(backup):
    """Django's own tables aside, which `migrate` fills."""
    tables = re.split(r'^(?=\{")', gzip.decompress(backup.read_bytes()).decode(), flags=re.M)
    return [table for table in tables if table.startswith('{"table": "games_')]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_taken_under_play_restores_whole(launch, request, tmp_path, database):
    def settings():
        """Each site has a key of its own, and the players are guests."""
        if database == "sqlite":
            return {}
        postgres, like = map(request.getfixturevalue, ("postgres", "migrated_postgres"))
        return {"DATABASE_URL": postgres.new_database(like), "SECRET_KEY": token_urlsafe(32)}

    server, file = launch(settings()), tmp_path / "site.jsonl.gz"
    with Crowd(server, size=6) as crowd:
        crowd.plays_on(20)
        before = [len(player.acknowledged) for player in crowd.players]
        succeeds(server, "backup", str(file))
    assert not any(player.told_to_wait for player in crowd.players)
    assert file.stat().st_mode & 0o077 == 0

    copy = Server(tmp_path / "copy", settings())
    succeeds(copy, "restore", str(file))
    assert "All 6 games match" in succeeds(copy, "verify_games")
    with copy:
        for player, at_least in zip(crowd.players, before, strict=True):
            with on(copy, player.visitor).sit(player.game) as table:
                version = table.board["version"]
                # A step saved later than its game's row would clash with this one.
                assert table.act("resign")["version"] == version + 1
            assert version >= at_least
            steps = player.visitor.get(f"{player.game}export.json").json()["steps"]
            assert [step["action"] for step in steps[:-1]] == player.acknowledged[:version]


def test_a_site_moves_from_sqlite_to_postgresql(launch, hosted, postgres, tmp_path):
    old, file = launch(KEY), tmp_path / "sqlite.jsonl.gz"
    games = in_shell(
        old,
        "from random import Random; from django.db.transaction import atomic\n"
        "from games.ops.demo import *\n"
        "with atomic():\n"
        "    bots = list(create_bots(2))\n"
        "    played = list(play_demo(bots=bots, games=24, randomness=Random(1)))\n"
        "    play_together(bots=bots, count=5, randomness=Random(1))\n"
        # Or the server would judge the lost deals, and change the stats while they are compared.
        "    Game.objects.filter(deal_verdict='pending').update(deal_verdict='unknown')\n"
        "shown = [*played[:4], Race.objects.first(), Challenge.objects.get()]\n"
        "shown.append(Event.objects.get(club=None))\n"
        "print(*(each.get_absolute_url() for each in shown))",
    ).split()
    *games, race, challenge, event = games
    member = Visitor(old.url)
    name = sign_up(member)
    games.append(win_pegs(member))
    lose_klondike(member, deal="daily")
    paths = [
        *(f"/players/{name}/", "/players/bot-01/", "/players/bot-02/", "/pegs/", "/daily/"),
        *("/leaderboard/?draw=1", "/leaderboard/?draw=3", "/accounts/games.json"),
        *("/races/ratings/", f"{race}seats/1.json", f"{challenge}results.csv"),
        f"{event}results.csv",
        *(game + part for game in games for part in ("frames.json", "export.json")),
    ]

    def seen():
        pages = {path: member.get(path) for path in paths}
        assert {page.status for page in pages.values()} == {200}
        # The CSRF token, the port, the static folder and the daily's countdown differ.
        # PostgreSQL reorders JSON's keys.
        incidental = re.compile(
            r'"\w{64}"|127.0.0.1:\d+|/(static|translations)/\w+|seconds-left="\d+"|time-left">[\d:]+'
        )
        return {
            path: page.json() if path.endswith("json") else incidental.sub("", page.text).split("<")
            for path, page in pages.items()
        }

    expected = seen()
    old.stop()
    succeeds(old, "cleanup")  # Its games then travel in packs.
    succeeds(old, "backup", str(file))
    new = Server(tmp_path / "new", hosted | KEY | {"DATABASE_URL": postgres.new_database()})
    succeeds(new, "restore", str(file))
    with new:
        on(new, member)
        for path, page in seen().items():
            assert page == expected[path], path
        # New rows take ids past the restored ones.
        win_pegs(signed_in(new, name))
        sign_up(Visitor(new.url))
    assert "All 47 games match" in succeeds(new, "verify_games")
    assert "in use" in refusal(new, "restore", str(file))


def test_a_wrong_data_folder_gives_no_empty_backup(tmp_path):
    server = Server(tmp_path)
    for command in ("backup", "cleanup", "rebuild_totals", "verify_games"):
        assert "KLONDIKE_DATA_DIR" in refusal(server, command)
    assert not list(tmp_path.rglob("*.gz"))


@pytest.fixture
def backup(transactional_db, tmp_path):
    factories.won_game(factories.account())
    call_command("backup", file := tmp_path / "site.jsonl.gz")
    return file


def edited(change):
    return lambda data: gzip.compress(change(gzip.decompress(data)))


def without_a_step(text):
    lines = text.splitlines(keepends=True)
    lines.remove(next(line for line in lines if b'"draw", ' in line and line.startswith(b"[")))
    return b"".join(lines)


DAMAGE = {
    "empty": (lambda data: b"", "not a backup"),
    "cut": (lambda data: data[: len(data) // 2], "damaged"),
    "cut in its checksum": (lambda data: data[:-3], "damaged"),
    "a byte changed": (lambda data: data[:900] + bytes([data[900] ^ 8]) + data[901:], "damaged"),
    "unzipped": (gzip.decompress, "not a backup"),
    "other JSON": (edited(lambda text: b"[1]"), "not a backup"),
    "no last line": (edited(lambda text: text[: text.rindex(b'{"rows"')]), "cut short"),
    "a row missing": (edited(without_a_step), "cut short"),
    "a stray line": (edited(lambda text: text.replace(b"\n", b"\n7\n", 1)), "damaged"),
    "another table": (edited(lambda text: text.replace(b"games_step", b"steps")), "damaged"),
    "a bad date": (edited(lambda text: text.replace(b"+00:00", b" or so")), "damaged"),
    "a later format": (edited(lambda text: text.replace(b": 1,", b": 2,", 1)), "newer release"),
    "a later schema": (edited(lambda text: text.replace(b"0001_", b"9999_", 1)), "newer release"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_backup_is_refused_and_leaves_room_for_a_good_one(backup, tmp_path, kind):
    damage, reason = DAMAGE[kind]
    (bad := tmp_path / "bad.gz").write_bytes(damage(backup.read_bytes()))
    call_command("flush", interactive=False)

    with pytest.raises(CommandError, match=f"Nothing was restored: .*{reason}"):
        call_command("restore", bad)
    assert not Player.objects.exists()

    call_command("restore", backup)
    call_command("backup", again := tmp_path / "again.gz")
    assert rows_of(again) == rows_of(backup) != []


def test_nothing_is_overwritten(backup):
    factories.lost_game(factories.guest())
    with pytest.raises(CommandError, match="in use"):
        call_command("restore", backup)
    assert Game.objects.count() == 2
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", backup)
    with pytest.raises(CommandError, match="No such file"):
        call_command("restore", Path(f"{backup}.missing"))
