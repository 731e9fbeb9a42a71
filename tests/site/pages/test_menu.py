"""The menu, each game's own address, and the preferences that a page offers."""

import re

import pytest

from tests.factories import account, client_for, klondike_game, peg_game, play
from tests.site.helpers import body

CARDS = {"back", "faces", "deck", "tap"}
KLONDIKE = {"safe", "stock"}
PEGS = {"coordinates", "notation"}


def offered(response):
    """The names of the preferences in sight, and of those one step away."""
    form = body(response).partition('<form class="preferences"')[2].partition("</form>")[0]
    return [set(re.findall(r'"radio" name="(\w+)"', part)) for part in form.split("<details>")]


def test_a_game_is_at_its_own_address(toy):
    client = client_for(player := account())
    game = klondike_game(player)
    for url in ("/", "/klondike/", "/play/klondike/"):
        assert client.get(url).context["game"] == game
    assert 'name="kind" value="twins"' in body(client.get("/twins/"))
    assert client.get("/twins").url == "/twins/"
    assert "<h1>Twins rules" in body(client.get("/twins/rules/"))
    assert "<h1>Klondike rules" in body(client.get("/klondike/rules/"))
    assert [client.get(url).status_code for url in ("/golf", "/golf/", "/golf/rules/")] == [404] * 3


def test_preferences_lead_with_six(client):
    leading, further = offered(client.get("/about/"))
    assert leading == {"felt", "back", "theme", "language", "sound", "hand"}
    assert further == {"faces", "deck", "tap", "speed", "clock", "ask", "keys"}


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("/", CARDS | KLONDIKE),
        ("/rules/", CARDS | KLONDIKE),
        ("/solver/", CARDS | KLONDIKE),
        ("{cards}replay/", CARDS | KLONDIKE),
        ("/pegs/", PEGS),
        ("/pegs/rules/", PEGS),
        ("/pegs/solver/", PEGS),
        ("{pegs}", PEGS),
        ("{pegs}replay/", PEGS),
        ("/twins/", CARDS),
        ("/races/", CARDS),
    ],
)
def test_a_games_own_preferences_show_only_at_that_game(toy, url, expected):
    client = client_for(player := account())
    cards = play(klondike_game(player), "draw", "resign").get_absolute_url()
    pegs = play(peg_game(player), "44/42", "resign").get_absolute_url()
    leading, further = offered(client.get(url.format(cards=cards, pegs=pegs)))
    assert (leading | further) & (CARDS | KLONDIKE | PEGS) == expected
