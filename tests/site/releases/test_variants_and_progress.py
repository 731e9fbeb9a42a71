"""What releases stored about variants, progress and a player's last choices."""

import json
from contextlib import closing

import pytest

from benchmarks.server import Server
from engine.klondike import RULES
from games.kinds import KINDS, all_variants
from tests.site.releases.make import FOLDER, install


def test_every_variant_that_a_release_could_store_is_still_declared():
    released = (FOLDER / "variants.txt").read_text().split()
    assert set(released) <= {variant.id for variant in all_variants()}


@pytest.mark.parametrize(
    ("release", "old", "new"),
    [
        ("1.0", {"draw": "3", "deal": "winnable"}, {"variant": "draw3", "deal": "winnable"}),
        ("1.1", {"scoring": "vegas", "level": "hard"}, {"variant": "vegas1", "level": "hard"}),
    ],
)
def test_finished_games_have_their_progress_and_choices_their_game(release, old, new, tmp_path):
    with closing(install(release, tmp_path)) as database:
        with database:
            chosen = json.dumps(old | {"felt": "wine"})
            database.execute("UPDATE games_player SET preferences = ? WHERE id = 1", [chosen])
        Server(tmp_path).manage("migrate").check_returncode()
        ((kept,),) = database.execute("SELECT preferences FROM games_player WHERE id = 1")
        games = database.execute(
            "SELECT snapshot, home, hidden FROM games_game"
            " WHERE kind = 'klondike' AND status != 'playing' AND origin != 'training'"
        ).fetchall()

    assert json.loads(kept) == {"felt": "wine"} | {f"klondike-{name}": new[name] for name in new}
    views = [RULES.view(RULES.load(json.loads(snapshot))) for snapshot, *_ in games]
    assert [game[1:] for game in games] == list(map(KINDS["klondike"].progress, views))
    assert (52, 0) in [game[1:] for game in games]
