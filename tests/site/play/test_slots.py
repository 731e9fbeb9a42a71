"""Unfinished games live side by side, and a new one replaces only the one in its own place."""

from datetime import timedelta

import pytest

from games import policy
from games.models import Game
from tests.factories import account, client_for, lost_game, play
from tests.site.helpers import body, start

JSON = {"headers": {"Accept": "application/json"}}
PLACES = {
    "draw 1": {"kind": "klondike", "draw": 1},
    "draw 3": {"kind": "klondike", "draw": 3, "deal": "winnable"},
    "daily 1": {"kind": "klondike", "draw": 1, "deal": "daily"},
    "daily 3": {"kind": "klondike", "draw": 3, "deal": "daily"},
    "card practice": {"kind": "klondike", "deal": "daily", "day": policy.today() - timedelta(9)},
    "cross": {"kind": "pegs", "puzzle": "latin-cross"},
    "réussite": {"kind": "pegs", "board": "english33", "vacate": "13"},
    "peg practice": {"kind": "pegs", "puzzle": "latin-cross", "diagonal": 1},
}


@pytest.fixture
def client(solvers):
    return client_for(account())


def with_a_move(game):
    return play(game, game.rules.legal(game.rules.load(game.snapshot))[-1])


@pytest.fixture
def games(client):
    return {name: with_a_move(start(client, **fields)) for name, fields in PLACES.items()}


def ended(games):
    return [name for name, game in games.items() if Game.objects.get(pk=game.pk).is_finished]


def test_each_place_keeps_its_game_and_a_known_deal_is_resumed(client, games):
    for name, fields in PLACES.items():
        resume = {"resume": 1} if name.startswith("draw") else {}
        assert start(client, **fields, **resume, ends="") == games[name]
    assert (ended(games), Game.objects.count()) == ([], len(PLACES))
    for page in ("/games/", "/players/me/"):
        text = body(client.get(page, follow=True))
        assert all(game.get_absolute_url() in text for game in games.values())


@pytest.mark.parametrize(
    ("fields", "place", "question"),
    [
        ({"kind": "klondike", "draw": 1, "deal": "winnable"}, "draw 1", "count as a loss"),
        ({"kind": "klondike", "draw": 3}, "draw 3", "count as a loss"),
        ({"again": None}, "card practice", "ends your practice game"),
        ({"kind": "pegs", "board": "english33", "vacate": "75"}, "réussite", "count as a loss"),
        ({"kind": "pegs", "start": "44 45"}, "peg practice", "ends your practice game"),
    ],
)
def test_a_new_game_asks_then_replaces_its_own_place_alone(client, games, fields, place, question):
    if "again" in fields:
        fields = {"again": lost_game(account()).uuid}
    for agreed in ("", games["cross"].uuid):
        reply = client.post("/games/", fields | {"ends": agreed}, **JSON)
        assert (reply.status_code, reply.json()["ends"]) == (409, [str(games[place].uuid)])
        assert question in reply.json()["error"]
    assert ended(games) == []
    assert client.post("/games/", fields | {"ends": reply.json()["ends"]}, **JSON).json()["url"]
    assert ended(games) == [place]


def test_without_scripts_the_question_is_a_page_and_without_ends_there_is_none(client):
    game = with_a_move(start(client, kind="klondike"))
    page = body(client.post("/games/", {"kind": "klondike", "ends": ""}))
    assert f'name="ends" value="{game.uuid}"' in page
    start(client, kind="klondike")
    assert ended({"it": game}) == ["it"]


def test_a_game_that_was_asked_for_is_the_players_from_the_deal(client):
    for visitor in (client, client_for(None)):
        unasked = start(visitor, kind="klondike", scoring="vegas", resume=1)
        played = with_a_move(start(visitor, kind="klondike"))
        Game.objects.update(open_until=0)
        asked = start(visitor, kind="klondike", draw=3, ends="")
        assert visitor.get("/").context["game"] == asked
        assert visitor.get("/games/").context["in_progress"] == [asked, played]
        assert with_a_move(unasked) in visitor.get("/games/").context["in_progress"]


def test_an_untouched_deal_is_replaced_unasked_but_not_by_the_daily(client):
    untouched = start(client, kind="klondike")
    start(client, kind="klondike", deal="daily", ends="")
    assert (ended({"it": untouched}), untouched.player.entries.count()) == ([], 0)
    start(client, kind="klondike", ends="")
    assert (ended({"it": untouched}), untouched.player.totals.count()) == (["it"], 0)
