"""A game gets the whole site by registering itself."""

from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import pytest
from django.core.management import call_command

from engine import registry
from games.history.audit import mismatches
from games.kinds import KINDS
from games.models import Game
from games.ops.housekeeping import do_a_round
from tests.factories import account, client_for
from tests.site.helpers import body, send, start
from tests.site.toy.game import KIND, RULES


@pytest.fixture(autouse=True)
def _registered(settings, monkeypatch):
    templates = deepcopy(settings.TEMPLATES)
    templates[0]["DIRS"].append(Path(__file__).parent / "templates")
    settings.TEMPLATES = templates
    monkeypatch.setitem(KINDS, KIND.id, KIND)
    registry.register(RULES)
    yield
    registry.unregister(RULES)


def test_it_is_dealt_played_undone_replayed_counted_and_ranked():
    client = client_for(account("ann"))
    assert 'href="/play/highest/">Highest first' in body(client.get("/rules/"))
    assert "Hand of 5" in body(client.get("/play/highest/"))
    game = start(client, kind="highest", size=5)
    path, hand = game.get_absolute_url(), game.deal.setup["hand"]
    assert (game.mode, len(hand)) == ("hand5", 5)
    table = body(client.get("/play/highest/"))
    assert all(f'data-card="{card}"' in table for card in hand)

    assert send(client, game, "draw")["code"] == "malformed"
    for question in ("hint", "check"):
        assert "no solver" in send(client, game, question)["message"]
    send(client, game, send(client, game, "look")["legal"][0])
    board = send(client, game, "undo")
    assert board["view"]["hand"] == hand
    while board["status"] == "playing":
        board = send(client, game, board["legal"][0])

    assert "No. 1 in Fewest moves" in body(client.get(f"{path}result/"))
    assert "Highest first · Hand of 5" in body(client.get(f"{path}replay/"))
    assert client.get(f"{path}review/").status_code == 404
    assert len(client.get(f"{path}frames.json").json()["frames"]) == 8
    assert mismatches(Game.objects.get()) == []
    stats = client.get("/players/ann/").context["sections"][-1].shown
    assert (stats.variant.id, stats.totals.won, stats.score_spread()[9]) == ("hand5", 1, (9, 1))
    for size, moves in ((5, [7]), (3, [])):
        rows = client.get(f"/leaderboard/?kind=highest&size={size}").context["standings"].rows
        assert [row.entry.game.moves for row in rows] == moves


def test_the_demo_and_the_chores_take_it_in():
    call_command("demo", players=1, games=12, seed=1)
    assert Game.objects.filter(kind="highest").exists()
    do_a_round()
    assert not Game.objects.filter(kind="highest", deal_verdict=Game.VERDICT_PENDING).exists()


def test_a_game_keeps_the_revision_that_it_began_with(monkeypatch):
    client = client_for(account())
    old = start(client, kind="highest", size=3)
    doubled = replace(RULES, revision=2, score=lambda hand: 2 * RULES.score(hand) - 9)
    registry.register(doubled)
    try:
        variants = tuple(replace(variant, revision=2) for variant in KIND.variants)
        monkeypatch.setitem(KINDS, KIND.id, replace(KIND, variants=variants))
        new = start(client_for(other := account()), kind="highest", size=3)
        scores = [
            send(visitor, game, send(visitor, game, "look")["legal"][0])["score"]
            for visitor, game in ((client, old), (client_for(other), new))
        ]
        assert (old.revision, new.revision, scores) == (1, 2, [7, 5])
    finally:
        registry.unregister(doubled)
