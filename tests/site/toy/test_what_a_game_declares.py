"""Shared pages take their words and figures from the game: Twins has 16 open cards and no score."""

import pytest

from games import policy
from games.models import Challenge, Race
from tests.factories import account, client_for, lost_game, won_game
from tests.site.helpers import body, send, start

pytestmark = pytest.mark.usefixtures("toy")


def give_up(client, game):
    """Returns how many cards were up."""
    send(client, game, send(client, game, "look")["legal"][0])
    send(client, game, "resign")
    game.refresh_from_db()
    return game.home


def test_the_daily_shows_its_columns_and_counts_its_cards():
    client = client_for(player := account())
    home = give_up(client, start(client, kind="twins", deal="daily"))
    page = body(client.get("/daily/?kind=twins"))
    assert page.count("<span><i></i><i></i><i></i><i></i></span>") == page.count("<span><i>") == 4
    assert f"Lost with {home} of 16 cards up" in page
    assert f"{home}/16</small>" in page
    assert ", Twins · 4 columns" in page
    assert "face down" not in page and "Hidden cards" not in page
    lost_game(player, origin="daily", day=policy.today())
    assert "face down" in body(client.get("/daily/"))


def test_a_challenge_counts_its_cards_and_compares_no_score():
    maker, friend = client_for(account()), client_for(account())
    maker.post("/challenges/", {"kind": "twins"})
    code = Challenge.objects.get().code
    homes = [give_up(each, start(each, challenge=code)) for each in (maker, friend)]
    page = body(friend.get(f"/challenges/{code}/"))
    assert f"{homes[1]}/16</small>" in page
    assert "versus" in page and ">Score<" not in page


def test_a_race_names_its_game():
    client = client_for(account())
    client.post("/races/", {"kind": "twins"})
    for path in ("/races/", Race.objects.get().get_absolute_url()):
        assert "Twins · 4 columns" in body(client.get(path))


def test_a_score_is_shown_only_where_there_is_one():
    client = client_for(player := account("ann"))
    game = start(client, kind="twins", deal="winnable")
    while (hint := send(client, game, "hint")).get("move"):
        send(client, game, hint["move"])
    scored = won_game(player)
    for each, has_score in ((game, False), (scored, True)):
        result = body(client.get(f"{each.get_absolute_url()}result/"))
        assert "You won!" in result
        board = body(client.get(f"/leaderboard/?kind={each.kind}&board=time&games=all"))
        assert "/players/ann/" in board
        stats = body(client.get(f"/players/ann/?kind={each.kind}"))
        shown = [">Score<" in result, "Score" in board.split(), "higher score" in board]
        shown += ["Best score" in stats, "Spread of scores" in stats]
        shown += [">Score<" in body(client.get(f"{each.get_absolute_url()}replay/"))]
        assert shown == [has_score] * 6
    history = body(client.get("/players/ann/"))
    assert "Twins · 4 columns <" in " ".join(history.split())


@pytest.mark.parametrize(("kind", "has_score"), [("twins", False), ("klondike", True)])
def test_the_table_and_its_watch_page_show_a_score_only_where_there_is_one(kind, has_score):
    client = client_for(account())
    before_the_deal = body(client.get(f"/play/{kind}/"))
    table = start(client, kind=kind, deal="random").get_absolute_url()
    link = client.post(f"{table}watch-link/", {"link": "on"}).json()["url"]
    pages = [before_the_deal, body(client.get(table)), body(client.get(link))]
    assert all(">Moves<" in page for page in pages)
    assert [">Score<" in page for page in pages] == [has_score] * 3
