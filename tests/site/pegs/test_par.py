from dataclasses import replace

from engine.pegs import RULES, puzzles
from engine.pegs.notation import group
from tests.factories import LATIN_CROSS, account, client_for, peg_game, play
from tests.site.helpers import body

TRIANGLE = puzzles.PUZZLES["triangle"]
LONG_WAY = ["33/35", "35/55", "53/33", "23/43", "44/42", "55/53", "63/43", "42/44"]


def test_moves_stand_against_par_on_the_result_the_catalogue_and_the_leaderboard(db):
    client = client_for(player := account())
    game = play(peg_game(player, "triangle"), *LONG_WAY)
    over = len(group(LONG_WAY)) - TRIANGLE.par.moves
    assert f"{over} moves over par." in body(client.get(f"{game.get_absolute_url()}result/"))
    board = body(client.get("/leaderboard/?kind=pegs&puzzle=triangle"))
    assert f"Par: {TRIANGLE.par.moves}, proved shortest" in board
    for page in (
        board,
        body(client.get("/pegs/")),
        body(client.get(f"/players/{player.username}/")),
    ):
        assert f"par +{over}" in page
    assert "Continue with: Latin cross" in body(client.get("/pegs/"))


def test_beating_an_unproved_par_is_celebrated(db, monkeypatch):
    weak = replace(TRIANGLE, par=puzzles.Par(tuple(LONG_WAY), is_proved=False))
    monkeypatch.setitem(puzzles._BY_OPENING, RULES.start(TRIANGLE.setup), weak)
    client = client_for(player := account())
    for jumps, said in ((LONG_WAY, "may yet exist"), (TRIANGLE.par.jumps, "You beat par!")):
        game = play(peg_game(player, "triangle"), *jumps)
        assert said in body(client.get(f"{game.get_absolute_url()}result/"))


def test_the_par_line_waits_for_a_solve(db):
    client = client_for(player := account())
    lost = play(peg_game(player), LATIN_CROSS[0], "resign")
    assert client.get(f"{lost.get_absolute_url()}par/").status_code == 404
    assert "par line" not in body(client.get(f"{lost.get_absolute_url()}result/"))


def test_a_review_shows_the_three_colours_only_where_they_are_the_reason(db):
    client = client_for(player := account())
    client.post("/games/", {"kind": "pegs", "board": "french37", "vacate": "44"})
    for game, is_shown in ((player.games.get(), True), (peg_game(player), False)):
        review = f"{play(game, 'resign').get_absolute_url()}review/"
        assert ('class="colours"' in body(client.get(review))) == is_shown
