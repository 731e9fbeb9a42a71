import json
from contextlib import closing

from benchmarks.server import Server
from engine.klondike.training import THEMES
from tests.site.releases.make import install

FIGURES = "player_id, points, doubt, tried, solved, streak, best_streak"


def test_the_training_ratings_of_release_1_1_become_klondikes(tmp_path):
    with closing(install("1.1", tmp_path)) as database:
        stored = database.execute(f"SELECT 'klondike', {FIGURES} FROM games_trainee").fetchall()
        Server(tmp_path).manage("migrate").check_returncode()
        kept = database.execute(f"SELECT kind, {FIGURES} FROM games_trainee").fetchall()
        assert kept == stored != []


def test_the_positions_of_release_1_1_get_their_themes(tmp_path):
    with closing(install("1.1", tmp_path)) as database:
        Server(tmp_path).manage("migrate").check_returncode()
        rows = database.execute("SELECT theme, trap FROM games_position").fetchall()
    assert len(rows) == 3
    assert all(theme in THEMES.values() and "move" in json.loads(trap) for theme, trap in rows)
