"""A game gets the whole site by registering itself."""

from dataclasses import replace
from urllib.request import urlopen

import pytest
from django.core.management import call_command

from engine import registry
from games.history.audit import mismatches
from games.kinds import KINDS
from games.models import Game, Rating
from tests.factories import account, client_for, do_chores
from tests.site.helpers import body, send, start
from tests.site.toy.game import KIND, RULES
from tests.site.toy.solver import shortest_win

pytestmark = pytest.mark.usefixtures("toy")


def test_it_is_dealt_played_undone_replayed_counted_and_ranked():
    client = client_for(account("ann"))
    assert 'href="/twins/"' in body(client.get("/rules/"))
    game = start(client, kind="twins", variant="twins3", deal="winnable")
    path, tableau = game.get_absolute_url(), game.deal.setup["tableau"]
    assert (game.mode, len(tableau)) == ("twins3", 3)
    assert body(client.get("/play/twins/")).count('data-card="AS"') == 2

    assert send(client, game, "draw")["code"] == "malformed"
    win = shortest_win(RULES.start(game.deal.setup))
    send(client, game, win[0])
    assert send(client, game, "undo")["view"]["tableau"] == tableau
    assert [send(client, game, move) for move in win][-1]["status"] == "won"

    assert "No. 1 in Fewest moves" in body(client.get(f"{path}result/"))
    assert "Twins · 3 columns" in body(client.get(f"{path}replay/"))
    assert len(client.get(f"{path}frames.json").json()["frames"]) == len(win) + 3
    assert mismatches(Game.objects.get()) == []


def test_a_real_server_deals_it(server):
    assert "3 columns" in urlopen(f"{server.url}/play/twins/").read().decode()


def test_the_demo_and_the_chores_take_it_in(solvers, settings):
    call_command("demo", players=2, games=40, seed=1)
    assert set(Game.objects.filter(status="won").values_list("kind", flat=True)) == set(KINDS)
    assert Rating.objects.filter(kind="twins").exists()
    settings.WORK_AHEAD = False
    do_chores()
    assert not Game.objects.filter(kind="twins", deal_verdict=Game.VERDICT_PENDING).exists()


def test_a_game_keeps_the_revision_that_it_began_with(monkeypatch):
    client = client_for(account())
    old = start(client, kind="twins", deal="winnable")
    scored = replace(RULES, revision=2, score=lambda state: 5)
    registry.register(scored)
    try:
        variants = tuple(replace(variant, revision=2) for variant in KIND.variants)
        monkeypatch.setitem(KINDS, KIND.id, replace(KIND, variants=variants))
        new = start(client_for(other := account()), kind="twins", deal="winnable")
        scores = [
            send(visitor, game, send(visitor, game, "look")["legal"][0])["score"]
            for visitor, game in ((client, old), (client_for(other), new))
        ]
        assert (old.revision, new.revision, scores) == (1, 2, [0, 5])
    finally:
        registry.unregister(scored)
