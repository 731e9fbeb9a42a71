"""The menu, each game's own address, and the preferences that a page offers."""

import re

import pytest

from tests.factories import account, client_for, klondike_game, peg_game, play, training_game
from tests.positions import TRAP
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


def marked(response):
    menu = body(response).partition('<nav id="site-menu"')[2].partition("</nav>")[0]
    menu = re.sub(r"<svg.*?</svg>", "", menu, flags=re.DOTALL)
    return re.findall(r'aria-current="true">\s*(?:<\w+>)?([\w ]+)', menu)


def test_the_current_section_and_game_are_marked():
    client = client_for(player := account("ann"))
    account("rules")
    pegs = play(peg_game(player), "44/42", "resign").get_absolute_url()
    expected = {
        "/": ["Games", "Klondike"],
        "/games/": ["Games"],
        "/pegs/": ["Games", "Peg solitaire"],
        f"{pegs}replay/": ["Games", "Peg solitaire"],
        "/today/": ["Today"],
        "/daily/": ["Today"],
        "/learn/": ["Learn"],
        "/rules/": ["Learn"],
        "/pegs/lesson/": ["Learn"],
        "/pegs/solver/": ["Learn"],
        "/training/": ["Learn"],
        training_game(player).get_absolute_url(): ["Learn"],
        "/races/": ["Together"],
        "/challenges/": ["Together"],
        "/races/ratings/": ["Leaderboards"],
        "/leaderboard/?kind=pegs": ["Leaderboards"],
        "/players/ann/": ["ann"],
        "/accounts/settings/": ["ann"],
        "/players/rules/": [],
        "/about/": [],
    }
    assert {url: marked(client.get(url)) for url in expected} == expected


def test_the_menu_is_told_the_latest_game_of_each_kind(client):
    player = account()
    cards, pegs = play(klondike_game(player), "draw", "draw"), play(peg_game(player), "44/42")
    play(training_game(player), TRAP)
    assert client_for(player).get("/games/latest.json").json() == {
        "klondike": {"url": cards.get_absolute_url(), "text": "Draw 1 · 2 moves"},
        "pegs": {"url": pegs.get_absolute_url(), "text": "Latin cross · 1 move"},
    }
    assert client.get("/games/latest.json").json() == {}


def test_learn_leads_to_all_that_each_game_declares(client, toy):
    page = body(client.get("/learn/")).partition("<main")[2].partition("</main>")[0]
    links = re.findall(r'<li><a href="([^"]+)"', page)
    assert set(links) >= {
        *(f"/{kind}/{part}/" for kind in ("pegs", "twins") for part in ("rules", "solver")),
        "/klondike/rules/",
        "/solver/",
        "/training/?kind=klondike",
        "/pegs/lesson/",
    }
    assert "/training/?kind=pegs" not in links
    assert {link: client.get(link).status_code for link in links} == dict.fromkeys(links, 200)
