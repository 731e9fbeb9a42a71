"""What each release stored opens whole in this one."""

import json
from contextlib import closing
from io import StringIO

import pytest
from django.core.management import call_command

from benchmarks.client import Visitor
from benchmarks.server import Server
from tests.site.releases.make import FOLDER, PASSWORD, install


def holds(found, stored):
    """Whether everything stored is still there. Later releases may add fields."""
    if isinstance(stored, dict):
        return all(key in found and holds(found[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


@pytest.mark.parametrize(("release", "games"), [("1.0", 7), ("1.1", 13)])
def test_a_released_database_migrates_replays_and_plays_on(release, games, tmp_path):
    expected = json.loads((FOLDER / f"{release}.json").read_text())
    install(release, tmp_path).close()

    with Server(tmp_path) as server:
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


def test_the_models_have_no_change_without_its_migration():
    call_command("makemigrations", check=True, dry_run=True, stdout=StringIO())
