"""What each release stored opens whole in this one.

Each `.jsonl.gz` is what that release's own `backup` wrote of the `.sql` beside it.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from io import StringIO

import pytest
from django.core.management import call_command

from benchmarks.client import Visitor
from benchmarks.server import Server
from tests.hosting.support import in_shell, succeeds
from tests.site.releases.make import FOLDER, PASSWORD, install


def holds(found, stored):
    """Whether everything stored is still there. Later releases may add fields."""
    if isinstance(stored, dict):
        return all(key in found and holds(found[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


def settings_for(source, request):
    is_hosted = "PostgreSQL" in source
    return {"DATABASE_URL": request.getfixturevalue("postgres").new_database()} if is_hosted else {}


def rows_in(release):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((FOLDER / f"{release}.sql").read_text())
        tables = {name for (name,) in database.execute("SELECT tbl_name FROM sqlite_master")}
        tables -= {"django_migrations", "sqlite_sequence"}
        return sum(database.execute(f"SELECT count(*) FROM {it}").fetchone()[0] for it in tables)


@pytest.mark.parametrize(("release", "games"), [("1.0", 7), ("1.1", 13), ("1.2", 19)])
@pytest.mark.parametrize("source", ["its database", "backup to SQLite", "backup to PostgreSQL"])
def test_what_a_release_stored_migrates_replays_and_plays_on(
    release, games, source, request, tmp_path, _compiled_solvers
):
    expected = json.loads((FOLDER / f"{release}.json").read_text())
    server = Server(tmp_path, settings_for(source, request))
    if source == "its database":
        install(release, tmp_path).close()
    else:
        said = succeeds(server, "restore", str(FOLDER / f"{release}.jsonl.gz"))
        assert f"Restored {rows_in(release)} rows" in said

    with server:
        assert f"All {games} games match" in server.manage("verify_games").stdout
        ann = Visitor(server.url)
        assert (
            'data-felt="wine" data-back'
            in ann.post("/accounts/login/", login="ann", password=PASSWORD).text
        )
        for page, export in expected["exports"].items():
            assert holds(ann.get(page).json(), export), page
            assert ann.get(page.replace("export.json", "review/")).status == 200
        for page, result in expected.get("results", {}).items():
            assert holds(ann.get(page).json(), result), page
        for page, words in expected.get("words", {}).items():
            text = ann.get(page).text
            assert [word for word in words if word not in text] == [], page
        assert "Puzzles solved: 1 of" in ann.get("/players/ann/").text
        assert "/players/ann/" in ann.get("/leaderboard/?games=all").text
        for game, board in expected["playing"].items():
            with ann.sit(game) as table:
                assert holds(table.board["view"], board["view"])
                assert table.act("redo")["version"] == board["version"] + 1
        exports = {page: ann.get(page).text for page in expected["exports"]}
        server.manage("cleanup").check_returncode()
        assert {page: ann.get(page).text for page in exports} == exports
        assert "Traceback" not in server.log


def test_the_finished_games_of_release_1_0_are_queued_for_packing(tmp_path):
    with closing(install("1.0", tmp_path)) as database:
        Server(tmp_path).manage("migrate").check_returncode()
        queued = "SELECT game_id FROM games_chore WHERE task = 'pack' ORDER BY 1"
        finished = "SELECT id FROM games_game WHERE status != 'playing' ORDER BY 1"
        assert database.execute(queued).fetchall() == database.execute(finished).fetchall() != []


@pytest.mark.parametrize("source", ["backup to SQLite", "backup to PostgreSQL"])
def test_work_that_release_1_1_left_unfinished_gets_done(source, request, tmp_path):
    """Its guest was signing in as Ann, Bob was being deleted, and Ann's totals were off."""
    with gzip.open(FOLDER / "1.1.jsonl.gz") as backup:
        lines = list(map(json.loads, backup))

    def after_heading(table):
        return 1 + next(n for n, it in enumerate(lines) if "table" in it and it["table"] == table)

    ann, guest, bob, since = 1, 2, 3, "2026-12-25 17:30:00+00:00"
    for table, row in [
        ("games_departure", [guest, since, ann]),
        ("games_departure", [bob, since, None]),
        ("games_recount", [ann, [["finished", 1]], "0" * 32, since]),
    ]:
        lines.insert(after_heading(table), row)
        lines[-1]["rows"] += 1
    totals = after_heading("games_totals")
    lines[totals][lines[totals - 1]["columns"].index("played")] = 99
    file = tmp_path / "site.jsonl.gz"
    file.write_bytes(gzip.compress("\n".join(map(json.dumps, lines)).encode()))

    server = Server(tmp_path, settings_for(source, request))
    succeeds(server, "restore", str(file))
    left = (
        "[(it.username, it.games.count()) for it in Player.objects.all()], "
        "Totals.objects.filter(played=99).count(), Chore.objects.filter(game=None).count()"
    )
    assert in_shell(server, f"print({left})") == "[('ann', 11)] 0 0"


def test_the_models_have_no_change_without_its_migration():
    call_command("makemigrations", check=True, dry_run=True, stdout=StringIO())
