"""A daily deal as release 1.0 stored it, when a loss ranked by how few moves it took."""

import re
from contextlib import closing

from benchmarks.client import Visitor
from benchmarks.server import Server
from tests.site.releases.make import PASSWORD, install


def test_its_board_is_recounted_and_an_open_attempt_plays_on_as_practice(tmp_path):
    with closing(install("1.0-dailies", tmp_path)) as database:
        order = "SELECT username FROM games_entry JOIN games_player p ON p.id = player_id"
        ranked = database.execute(f"{order} ORDER BY first, second").fetchall()
        assert ranked == [("winner",), ("quitter",), ("trier",)]

    with Server(tmp_path) as server:
        ann = Visitor(server.url)
        ann.post("/accounts/login/", login="ann", password=PASSWORD)
        page = ann.get("/daily/?day=2026-12-01").text
        names = re.findall(r'href="/players/(\w+)/"', page)
        assert [name for name in names if name != "me"] == ["winner", "trier", "quitter"]
        winner = ann.get("/players/winner/").text
        assert re.search(r"Best streak</dt><dd>(\d+)", winner)[1] == "1"
        (game,) = set(re.findall(r'href="(/games/[\w-]+/)"', ann.get("/games/").text))
        with ann.sit(game) as table:
            assert table.act("draw").items() >= {"version": 4, "practice": True}.items()
        assert "All 5 games match" in server.manage("verify_games").stdout
