"""The solver page, the copy and practice, for a game that has only declared them."""

import html
import json
import re
from dataclasses import replace
from random import Random

from games import policy
from games.deals.setups import layout_of
from games.kinds import KINDS
from games.models import Deal, Origin
from tests.factories import account, client_for, play
from tests.site.helpers import body, last_line, start
from tests.site.toy import rules
from tests.site.toy.game import RULES

SETUP = rules.shuffle(Random(1), 3)
CARDS = json.dumps({"tableau": SETUP["tableau"]})


def test_a_deal_is_solved_played_in_its_own_variant_and_copied_back_to_the_solver(toy):
    client, first = client_for(account()), RULES.legal(RULES.start(SETUP))[0]
    fields = {"cards": f"My deal\n{CARDS}", "moves": first.lower()}
    result = last_line(client.post("/twins/solver/run/", fields))["result"]
    assert RULES.won(RULES.start(SETUP | {"moves": [first, *result["moves"]]}))

    game = start(client, kind="twins", variant="twins4", **fields)
    setup = SETUP | {"moves": [first]}
    assert (game.origin, game.mode, game.deal.setup) == (Origin.PRACTICE, "twins3", setup)

    play(game, result["moves"][0], "resign")
    page = body(client.get(f"{game.get_absolute_url()}replay/"))
    assert json.loads(html.unescape(re.search(r'"setup" data-text="([^"]*)"', page)[1])) == setup
    link = html.unescape(re.search(r'href="(/twins/solver/\?[^"]*)"', page)[1])
    assert client.get(link).context["reading"]["setup"] == setup


def test_every_way_in_refuses_a_sealed_deal(toy):
    Deal.objects.create(kind="twins", mode="twins3", setup=SETUP, day=policy.today())
    client, fields = client_for(None), {"kind": "twins", "cards": CARDS}
    urls = ("/twins/solver/read/", "/twins/solver/run/", "/games/")
    for reply in (
        client.get("/twins/solver/", fields),
        *(client.post(url, fields) for url in urls),
    ):
        assert (reply.status_code, "played for a rank" in body(reply)) == (400, True)


def test_a_variant_of_another_game_or_of_none_is_refused(toy, monkeypatch):
    def error(**fields):
        return (
            client_for(None).post("/twins/solver/read/", {"cards": CARDS, **fields}).json()["error"]
        )

    assert "Draw 1 is not a variant of Twins" in error(variant="draw1")
    monkeypatch.setitem(KINDS, "twins", replace(toy, variants=toy.variants[:1]))
    assert "No variant has these options" in error()


def test_a_game_that_declares_no_own_deals_has_no_page_and_takes_no_cards(toy, monkeypatch):
    monkeypatch.setitem(KINDS, "twins", replace(toy, own_deals=None))
    client = client_for(None)
    assert (KINDS["twins"].solver_url, client.get("/twins/solver/").status_code) == (None, 404)
    assert "takes no deals" in body(client.post("/games/", {"kind": "twins", "cards": CARDS}))


def test_the_picker_is_given_each_variants_deck_and_piles(toy):
    twins, klondike = layout_of(toy.by_id["twins3"]), layout_of(KINDS["klondike"].variants[0])
    assert (twins["deck"][:3], twins["piles"]) == (["AH", "AH", "2H"], {"tableau": [6, 5, 5]})
    assert klondike["piles"] == {"tableau": [1, 2, 3, 4, 5, 6, 7], "stock": 24}
    assert (twins["hides"], klondike["hides"]) == (False, True)
