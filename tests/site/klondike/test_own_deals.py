"""Bringing a deal to the site, and copying one out."""

import html
import re

import pytest

from engine.klondike import RULES
from engine.klondike.formats import read_deals, write_deal
from games import limits, policy
from games.models import Origin
from tests.factories import account, client_for, klondike_game, lost_game, play
from tests.positions import easy_deal
from tests.site.helpers import body, last_line, start


def test_a_deal_is_solved_under_the_chosen_rules_and_played_as_practice(solvers):
    setup, client = easy_deal(3)[0], client_for(None)
    fields = {"cards": write_deal(setup, "solvitaire"), "draw": "3", "moves": "draw"}
    result = last_line(client.post("/solver/run/", fields))["result"]
    assert RULES.start(setup | {"moves": ["draw", *result["moves"]]}).won()
    game = start(client, kind="klondike", scoring="vegas", **fields)
    assert (game.origin, game.mode, game.score) == (Origin.PRACTICE, "vegas3", -52)
    assert game.deal.setup == setup | {"scoring": "vegas", "moves": ["draw"]}
    # A setup's own draw counts before the form's.
    assert start(client, kind="klondike", cards=write_deal(setup, "setup")).mode == "draw3"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"cards": ""}, "Paste a deal"),
        ({"cards": "\nTalon: <script>"}, "PySolFC board, line 2: “script” is not a card"),
        ({"cards": "é" * (limits.DEAL_TEXT_BYTES // 2 + 1)}, "limit of 50 kB"),
        ({"cards": "pysol:1\n" * 201}, "over 200 deals"),
        ({"cards": "pysol:1", "number": 2}, "no deal with that number"),
        ({"cards": "pysol:1", "moves": "KS-F"}, "Move 1"),
        ({"cards": "pysol:1", "moves": "draw " * 2001}, "over 2000 moves"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_way_in_refuses_with_the_cause(fields, cause):
    client = client_for(None)
    replies = [client.get("/solver/", fields)]
    for url in ("/solver/read/", "/solver/run/", "/games/"):
        replies.append(client.post(url, {"kind": "klondike", **fields}))
    for reply in replies:
        is_json = reply["Content-Type"] == "application/json"
        assert reply.status_code == 400
        assert cause in (reply.json()["error"] if is_json else html.unescape(body(reply)))
        assert "<script>" not in body(reply)


def test_what_cannot_be_read_is_told_beside_the_deal():
    client = client_for(None)
    text = "My deals\npysol:32001\nThe next one\nGame: 12\npysol:abc\npysol:1"
    reading = client.post("/solver/read/", {"cards": text}).json()
    words, more = reading["remarks"]
    assert (reading["count"], more) == (4, "Other parts that can’t be read: 2.")
    assert words.startswith("Line 3: “The next one” can’t be read.")
    error = client.post("/solver/read/", {"cards": text, "number": 2}).json()["error"]
    assert "line 4: Klondike-Solver’s game numbers aren’t read" in error


def test_klondike_solver_is_offered_only_the_digits_that_it_reads():
    client = client_for(player := account())
    page = body(client.get(f"{lost_game(player).get_absolute_url()}replay/"))
    offered = re.findall(r'data-text="([^"]*)">[^<]*Klondike-Solver', page)
    assert offered == [write_deal(easy_deal()[0], "digits")]


def test_a_deal_is_copied_out_only_where_it_may_be_studied():
    client, setup = client_for(player := account()), easy_deal()[0]

    def offered(game):
        page = body(client.get(f"{game.get_absolute_url()}replay/"))
        texts = re.findall(r'<option value="\w+" data-text="([^"]*)"', page)
        return [found.setup["stock"] for text in texts for found in read_deals(html.unescape(text))]

    assert offered(lost_game(player)) == [setup["stock"]] * 4
    assert offered(lost_game(player, origin=Origin.DAILY, day=policy.today())) == []
    assert offered(klondike_game(player)) == []


def test_a_real_export_gives_its_deal_and_its_final_line():
    (setup, moves), player = easy_deal(), account()
    actions = [*moves[:3], "undo", "restart", "redo", "redo", "resign"]
    game = play(klondike_game(player), *actions)
    for url in (f"{game.get_absolute_url()}export.json", "/accounts/games.json"):
        (found,) = read_deals(body(client_for(player).get(url)))
        assert (found.setup, found.played) == (setup | {"id": str(game.uuid)}, moves[:2])
