from contextlib import closing

from benchmarks.server import Server
from tests.site.releases.make import install

FIGURES = "player_id, points, doubt, tried, solved, streak, best_streak"


def test_the_training_ratings_of_release_1_1_become_klondikes(tmp_path):
    with closing(install("1.1", tmp_path)) as database:
        stored = database.execute(f"SELECT 'klondike', {FIGURES} FROM games_trainee").fetchall()
        Server(tmp_path).manage("migrate").check_returncode()
        kept = database.execute(f"SELECT kind, {FIGURES} FROM games_trainee").fetchall()
        assert kept == stored != []
