"""A challenge that release 1.1 made from a game, on a copy of that game's deal."""

from contextlib import closing

from benchmarks.client import Visitor
from benchmarks.server import Server
from tests.site.releases.make import PASSWORD, install

CODE = "d3f87d90172632f5b6ed41fd"
MAKERS_GAME = "/games/3b47ce7f-597d-4188-9259-b93a8bc230bf/"
RIVALS_GAME = "/games/a926538f-ccbb-47a7-8e48-8413d3b4d79e/"
"""On the same deal, as the challenge was made from a race."""
FAR_OFF = "2100-01-01 00:00:00"


def test_an_open_one_seals_the_deal_that_it_was_copied_from(tmp_path):
    with closing(install("1.1", tmp_path)) as database, database:
        database.execute("UPDATE games_challenge SET closes_at = ?", [FAR_OFF])
        database.execute("UPDATE games_deal SET sealed_until = ? WHERE id = 35", [FAR_OFF])
        ((cards,),) = database.execute("SELECT setup FROM games_deal WHERE id = 35")

    with Server(tmp_path) as server:
        ann, friend = Visitor(server.url), Visitor(server.url)
        ann.post("/accounts/login/", login="ann", password=PASSWORD)
        pages = [f"{game}frames.json" for game in (MAKERS_GAME, RIVALS_GAME)]
        pages.append("/races/e972d35be2126b73dadc9090/seats/1.json")
        assert {friend.get(page).status for page in pages} == {403}
        assert ann.get(f"{MAKERS_GAME}export.json").status == 403
        assert "played for a rank" in ann.post("/solver/read/", cards=cards).text
        with friend.sit(friend.start_game(challenge=CODE)) as table:
            table.act("resign")
        assert {friend.get(page).status for page in pages} == {200}
        assert friend.get(pages[0]).json()["frames"][0]["secrets"] is None
        rows = friend.get(f"/challenges/{CODE}/results.json").json()["results"]
        assert [row["name"] for row in rows] == ["Player 3", "bob", "ann"]
        # The upgrade counted their race and this challenge, and the new attempt doubles neither.
        friends = ann.get("/accounts/games.json").json()["friends"]
        scores = {row["name"]: (row["ahead"], row["behind"], row["level"]) for row in friends}
        assert scores == {"bob": (0, 2, 0), "Player 3": (0, 1, 0)}
