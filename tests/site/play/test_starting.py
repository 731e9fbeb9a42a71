"""`POST /games/`, and the deals that it hands out."""

import time

import pytest
from django.contrib.sessions.models import Session

from engine.contract import Budget
from games.history.audit import mismatches
from games.models import Deal, Game, Player
from games.ops.housekeeping import do_a_round
from tests.factories import account, klondike_game, play, won_game
from tests.site.helpers import body, start


def verdict(game):
    state = game.rules.load(game.snapshot)
    return game.rules.solver().decide(state, Budget(120, time.monotonic))


def test_a_get_stores_nothing_and_shows_backs(client):
    page = body(client.get("/"))
    assert (page.count('class="card"'), page.count("data-card")) == (52, 0)
    assert not any(model.objects.exists() for model in (Player, Game, Deal, Session))


def test_a_guest_plays_at_once_and_comes_back_to_the_same_board(client):
    game = start(client, kind="klondike", draw=3)
    assert (game.player.is_guest, game.mode, game.signed_in) == (True, "draw3", False)
    page = body(client.get("/"))
    assert all(f'data-card="{column[-1]}"' in page for column in game.deal.setup["tableau"])
    assert start(client, kind="klondike").player == game.player


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "kind: This field is required"),
        ({"kind": "chess"}, "kind: Select a valid choice"),
        ({"kind": "klondike", "draw": "2"}, "draw: Select a valid choice"),
        ({"kind": "klondike", "deal": "easy"}, "deal: Select a valid choice"),
        ({"kind": "klondike", "day": "2020-01-01"}, "only with the daily"),
        ({"kind": "klondike", "deal": "daily", "day": "2999-01-01"}, "to today"),
        ({"kind": "klondike", "deal": "daily", "day": "soon"}, "day: Enter a valid date"),
        ({"kind": "pegs", "puzzle": "<b>"}, "puzzle: Select a valid choice"),
        ({"kind": "pegs"}, "The start is empty"),
        ({"kind": "pegs", "start": "44 11"}, "no hole 11"),
        ({"kind": "pegs", "start": "44 45", "target": "43,43"}, "Target: Hole 43 is repeated"),
        ({"kind": "pegs", "start": "44"}, "already solved"),
        ({"again": "last"}, "again: Enter a valid UUID"),
        ({"kind": "klondike", "ends": "all"}, "ends: Enter a valid UUID"),
    ],
)
def test_a_bad_form_names_the_cause_and_stores_nothing(client, fields, cause):
    response = client.post("/games/", fields)
    assert (response.status_code, cause in body(response)) == (400, True), body(response)
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("fields", "mode", "origin"),
    [
        ({"puzzle": "triangle"}, "triangle", "puzzle"),
        ({"puzzle": "triangle", "diagonal": 1}, "triangle", "practice"),
        ({"puzzle": "diag-63-41"}, "diag-63-41", "puzzle"),
        ({"puzzle": "diag-63-41", "diagonal": 0}, "diag-63-41", "practice"),
        ({"board": "english33", "vacate": "75"}, "english33-13-any", "puzzle"),
        ({"board": "french37", "vacate": "44"}, "custom", "practice"),
        ({"start": "35;43\n44, 45 46\t55"}, "latin-cross", "puzzle"),
        ({"start": ["44", "45"], "target": ["46"]}, "custom", "practice"),
    ],
)
def test_peg_problems_rank_only_as_the_catalogue_has_them(client, fields, mode, origin):
    game = start(client, kind="pegs", **fields)
    assert (game.mode, game.origin) == (mode, origin)


def test_a_deal_again_is_practice_from_any_version_of_the_final_line(client):
    source = play(klondike_game(account()), "draw", "draw", "undo", "draw", "draw", "resign")
    for version in range(source.version + 1):
        game = start(client, again=source.uuid, version=version)
        assert game.snapshot == source.steps.get(version=version).snapshot
        assert (game.origin, game.version, mismatches(game)) == ("practice", 0, [])
    assert client.post("/games/", {"again": source.uuid, "version": 7}).status_code == 400
    won = won_game(account())
    assert (
        client.post("/games/", {"again": won.uuid, "version": won.version - 1}).status_code == 400
    )


def test_copies_of_copies_do_not_grow(client, monkeypatch):
    game, sizes = klondike_game(account()), []
    for _ in range(3):
        source = play(game, *["draw"] * 75, "resign")
        game = start(client, again=source.uuid, version=source.version)
        assert (game.snapshot, mismatches(game)) == (source.snapshot, [])
        sizes.append(len(game.deal.setup["moves"]))
    assert sizes == [25] * 3
    monkeypatch.setattr("games.limits.MOVES_IN_A_SETUP", 20)
    refused = client.post("/games/", {"again": source.uuid, "version": 1})
    assert (refused.status_code, "over 20 moves from the deal" in body(refused)) == (400, True)


@pytest.mark.parametrize("draw", [1, 3])
def test_a_winnable_deal_comes_even_before_the_solver_is_warm(client, draw):
    game = start(client, kind="klondike", draw=draw, deal="winnable")
    assert (game.origin, verdict(game)) == ("stand-in", "solvable")
    assert 'value="winnable" checked' in body(client.get("/"))


def test_spare_winnable_deals_are_solved_ahead_and_dealt_once(client, solvers):
    while not (spare := Deal.objects.filter(spare=True, mode="draw3", level="").first()):
        assert do_a_round()
    first, second = (start(client, kind="klondike", draw=3, deal="winnable") for _ in range(2))
    assert first.deal == spare != second.deal
    assert verdict(first) == verdict(second) == "solvable"
