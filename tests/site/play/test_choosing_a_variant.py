"""`kind`, `variant` and a game's options choose a variant in the same way everywhere."""

from dataclasses import replace

import pytest

from games.kinds import KINDS, check_ids
from games.models import Challenge, Game, Race
from tests.factories import account, client_for
from tests.site.helpers import body, start

pytestmark = pytest.mark.usefixtures("toy")
JSON = {"Accept": "application/json"}


def ways_to_name(toy):
    first, second = toy.variants[:2]
    return [
        ({"kind": "twins"}, first.id),
        ({"variant": second.id}, second.id),
        ({"kind": "twins", **second.options}, second.id),
        ({"kind": "klondike", "draw": "3"}, "draw3"),
        ({"variant": "draw3", "draw": "1"}, "draw3"),
    ]


@pytest.mark.parametrize(
    ("path", "model"), [("/games/", Game), ("/races/", Race), ("/races/quick/", Race)]
)
def test_a_form_starts_the_variant_that_it_names(toy, path, model):
    for fields, wanted in ways_to_name(toy):
        assert client_for(account()).post(path, fields).status_code == 302
        assert model.objects.latest("pk").mode == wanted


def test_a_challenge_is_in_the_variant_that_it_names(toy, client):
    for fields, wanted in [*ways_to_name(toy)[:3], ({"draw": "3", "scoring": "vegas"}, "vegas3")]:
        assert client.post("/challenges/", fields).status_code == 302
        assert Challenge.objects.latest("pk").deal.mode == wanted


@pytest.mark.parametrize("path", ["/daily/", "/leaderboard/", "/races/", "/races/ratings/"])
def test_a_page_shows_the_variant_that_it_names(toy, client, path):
    for fields, wanted in [*ways_to_name(toy), ({"draw": "3"}, "draw3"), ({}, "draw1")]:
        assert client.get(path, fields).context["variant"].id == wanted


def test_a_players_page_shows_the_variant_that_it_names(toy, client):
    account("ann")
    for fields, wanted in ways_to_name(toy):
        sections = client.get("/players/ann/", fields).context["sections"]
        assert wanted in [section.shown.variant.id for section in sections if section.shown]
        assert len(sections) == (1 if "kind" in fields else len(KINDS))


@pytest.mark.parametrize(
    ("request_line", "error"),
    [
        ("get /daily/?scoring=vegas", "variant: Klondike · Vegas, draw 1 has no daily deal."),
        ("get /daily/?kind=pegs", "kind: Peg solitaire has no daily deal."),
        ("get /races/ratings/?variant=vegas3", "variant: Klondike · Vegas, draw 3 has no races."),
        ("get /leaderboard/?kind=pegs&variant=draw1", "variant: Draw 1 is not a variant of Peg"),
        ("get /leaderboard/?variant=custom", "Custom problem has no leaderboard."),
        ("post /races/quick/?kind=pegs", "kind: Peg solitaire has no races."),
        ("post /challenges/?kind=pegs", "kind: Peg solitaire has no challenges."),
        ("post /games/?kind=twins&variant=draw1", "variant: Draw 1 is not a variant of Twins."),
        ("post /races/?kind=twins&minutes=10", "minutes: Choose one of: 2, 20, 30."),
        ("post /races/?minutes=0", "minutes: Choose one of: 5, 10, 15."),
    ],
)
def test_what_cannot_be_served_is_refused_by_name(client, request_line, error):
    method, path, query = request_line.replace("?", " ").split()
    fields = dict(pair.split("=") for pair in query.split("&"))
    response = getattr(client, method)(path, fields, headers=JSON)
    assert response.status_code == 400
    assert error in response.json()["error"]


def test_a_variant_without_a_daily_is_not_dealt_one(toy, client, monkeypatch):
    variants = tuple(replace(variant, has_daily=False) for variant in toy.variants)
    monkeypatch.setitem(KINDS, toy.id, replace(toy, variants=variants))
    reply = client.post("/games/", {"kind": "twins", "deal": "daily"}, headers=JSON).json()
    assert "has no daily deal" in reply["error"]
    assert variants[0].id not in body(client.get("/daily/"))


def test_a_puzzle_is_a_variant_too(client):
    assert start(client, variant="triangle").mode == "triangle"


@pytest.mark.parametrize("path", ["/races/", "/races/quick/"])
def test_a_race_lasts_its_own_games_usual_time(client, path):
    client.post(path, {"kind": "twins"})
    assert Race.objects.get().minutes == 20


def test_each_game_remembers_its_own_choices(toy, client):
    start(client, variant="vegas3")
    start(client, variant=toy.variants[1].id, deal="winnable")
    assert f'value="{toy.variants[1].id}" checked' in (page := body(client.get(toy.url)))
    assert 'value="winnable" checked' in page
    assert 'value="vegas" checked' in (page := body(client.get("/")))
    assert 'value="winnable" checked' not in page
    assert client.get("/daily/").context["variant"].id == "draw3"


def test_two_games_may_not_share_a_variants_id(toy, monkeypatch):
    assert check_ids() == []
    clashing = replace(toy, variants=(replace(toy.variants[0], id="draw1"),))
    monkeypatch.setitem(KINDS, toy.id, clashing)
    assert ["'draw1'" in error.msg for error in check_ids()] == [True]
