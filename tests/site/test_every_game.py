"""Every feature, over every registered game and the test game. A new game needs no line here."""

import json
import re
from datetime import timedelta
from functools import cache
from itertools import count
from random import Random
from uuid import uuid4

import pytest
from django.http import QueryDict
from django.utils import timezone
from django.utils.html import escape
from django.utils.http import urlencode

from engine.contract import Budget, Verdict
from engine.registry import GAMES
from games import policy
from games.daily.selectors import level_on
from games.deals import spares
from games.history.audit import mismatches
from games.kinds import KINDS, all_variants, title_of, variant_of
from games.models import Challenge, Deal, Game, Position, Race, Strength
from games.play.forms import read_new_game
from games.training.services import positions
from tests.factories import account, client_for, guest, play
from tests.racing import COUNTDOWN, game_of, let_pass
from tests.site.helpers import body, last_line, send, start
from tests.site.toy.game import KIND as TOY

POLLS = 300
"""The solvers' effort here is counted, not timed."""
PACE = 0.5


def games_where(holds=lambda kind: True):
    kinds = [kind for kind in (*KINDS.values(), TOY) if holds(kind)]
    return pytest.mark.parametrize("kind", kinds, ids=lambda kind: kind.id)


def first_with(kind, feature):
    return next((variant for variant in kind.variants if getattr(variant, feature)), None)


def is_raced(kind):
    return first_with(kind, "has_winnable_deals")


def has_daily(kind):
    return first_with(kind, "has_daily")


def has_challenges(kind):
    return kind.is_shuffled and kind.progress


def has_training(kind):
    return kind is TOY or kind.has_training


@pytest.fixture(autouse=True)
def _site(toy, solvers):
    """With the test game, and warm solvers."""


@pytest.fixture
def ann(_database):
    return account("ann")


@pytest.fixture
def client(ann):
    return client_for(ann)


def effort():
    return Budget(POLLS, count().__next__)


@cache
def known_win(kind_id, variant_id):
    """A setup of the variant, and the moves that win it."""
    rules, variant, randomness = GAMES[kind_id], KINDS[kind_id].by_id[variant_id], Random(1)
    puzzle = QueryDict(urlencode({"kind": kind_id, **variant.options}))
    for _ in range(20):
        setup = variant.shuffle(randomness) if variant.shuffle else read_new_game(puzzle).setup
        if moves := rules.solver().solve(rules.start(setup), effort()).moves:
            return setup, moves
    pytest.fail(f"The solver won no deal of {variant_id}.")


def stock(variant, level=""):
    """The variant's next winnable deal is that of `known_win`."""
    setup, _ = known_win(variant.kind, variant.id)
    fields = {"kind": variant.kind, "mode": variant.id, "setup": setup, "level": level}
    return Deal.objects.create(**fields, known_winnable=True, spare=True)


def new_game(client, kind):
    """A game that counts, on the deal of `known_win`."""
    if variant := is_raced(kind):
        stock(variant)
        return start(client, kind=kind.id, variant=variant.id, deal="winnable")
    return start(client, kind=kind.id, **kind.variants[0].options)


def win(game, moves=None):
    moves = moves or known_win(game.kind, game.mode)[1]
    began = timezone.now() - timedelta(seconds=PACE * len(moves))
    while not game.is_finished:
        game = play(game, moves[game.depth], start=began + timedelta(seconds=PACE * game.depth))
    assert game.is_won
    return game


def lose(game):
    return play(game, known_win(game.kind, game.mode)[1][0], "resign")


def page(client, path, **query):
    response = client.get(path, query)
    assert response.status_code == 200, path
    return body(response)


def post(client, path, **fields):
    """Returns the address that it leads to."""
    response = client.post(path, fields)
    assert response.status_code == 302, body(response)
    return response.url


def names(standings):
    return [row.entry.player.username for row in standings.rows]


def run(race, variant):
    """Lets enough of a race go by for its deal to have been won."""
    return let_pass(race, COUNTDOWN + PACE * len(known_win(variant.kind, variant.id)[1]) + 1)


@games_where(is_raced)
def test_a_winnable_deal_is_stocked_dealt_and_can_be_won(kind, client):
    variant, rules = is_raced(kind), GAMES[kind.id]
    assert any(spares.restock(variant) for _ in range(10))
    spare = Deal.objects.get(spare=True)
    game = start(client, kind=kind.id, variant=variant.id, deal="winnable")
    assert (game.deal, game.origin, game.mode) == (spare, "winnable", variant.id)
    assert rules.solver().solve(rules.start(spare.setup), effort()).verdict == Verdict.SOLVABLE


@games_where()
def test_a_hint_is_legal_and_a_check_is_right(kind, client):
    game = new_game(client, kind)
    assert str(game.uuid) in page(client, game.get_absolute_url())
    legal = send(client, game, "look")["legal"]
    assert send(client, game, "hint")["move"] in legal
    checked = send(client, game, "check")
    assert (checked["verdict"] in ("solvable", "unknown"), checked["assisted"]) == (True, True)


@games_where()
def test_a_game_played_offline_is_stored_as_it_would_have_been_online(kind, client):
    online = win(new_game(client, kind))
    steps = online.steps.filter(version__gt=0, automatic=False).order_by("version")
    sent = {"id": uuid4(), "kind": kind.id, "setup": online.deal.setup}
    sent["steps"] = list(steps.values("action", "at"))
    url = client.post("/games/import/", sent, content_type="application/json").json()["url"]
    game = Game.objects.get(uuid=url.split("/")[2])
    assert (game.is_won, game.is_practice, mismatches(game)) == (True, True, [])
    for name in ("mode", "version", "score", "moves", "home", "snapshot"):
        assert getattr(game, name) == getattr(online, name)
    for part in ("", "result/", "replay/", "review/", "export.json"):
        page(client, url + part)
    assert url in page(client, "/players/ann/", kind=kind.id)


@games_where(has_daily)
def test_the_daily_is_everyones_deal_and_ranks_a_win_first(kind, client):
    variant = has_daily(kind)
    deal = stock(variant, level_on(variant, policy.today()))
    assert variant.id in page(client, "/daily/")
    fields = {"kind": kind.id, "variant": variant.id, "deal": "daily"}
    lost = lose(start(bob := client_for(account("bob")), **fields))
    won = win(start(client, **fields))
    assert (won.deal, lost.deal, won.origin) == (deal, deal, "daily")
    shown = bob.get("/daily/", {"variant": variant.id})
    assert names(shown.context["standings"]) == ["ann", "bob"]
    assert f"{lost.home} of {kind.cards} cards up" in body(shown)
    assert (f"{lost.hidden} face down" in body(shown)) == kind.hides_cards
    assert bob.get(f"{won.get_absolute_url()}export.json").status_code == 403


@games_where(is_raced)
def test_a_race_with_bots(kind, ann, client):
    stock(variant := is_raced(kind))
    assert variant.id in page(client, "/races/")
    path = post(client, "/races/", variant=variant.id)
    for strength in Strength.values:
        post(client, f"{path}bots/", strength=strength)
    post(client, f"{path}start/")
    race = run(Race.objects.get(kind=kind.id, mode=variant.id), variant)
    rules = GAMES[kind.id]
    for seat in race.seats.exclude(bot=""):
        moves = [move for _, move, *_ in seat.script if move != "resign"]
        end = rules.start(race.deal.setup | {"moves": moves})
        assert moves and rules.won(end) == (len(moves) == len(seat.script))

    game = game_of(race, ann)
    page(client, game.get_absolute_url())
    page(client_for(None), path)
    assert send(client, game, "hint")["code"] == "illegal"
    page(client, f"{win(game).get_absolute_url()}result/")
    state = client.get(f"{path}state.json").json()
    own = next(seat for seat in state["seats"] if seat["you"])
    assert (state["status"], own["status"], own["home"]) == ("over", "won", kind.cards)
    assert "Beginner bot" in page(client, path)
    assert client.get(f"{path}seats/2.json").status_code == 200


@games_where(is_raced)
def test_a_quick_race_is_rated_in_its_own_variant(kind, ann, client):
    stock(variant := is_raced(kind))
    bob = account("bob")
    path = post(client, "/races/quick/", variant=variant.id)
    assert post(client_for(bob), "/races/quick/", variant=variant.id) == path
    race = run(Race.objects.get(), variant)
    win(game_of(race, ann))
    lose(game_of(race, bob))
    assert client.get(f"{path}state.json").json()["rated"]
    winner, loser = ann.ratings.get(), bob.ratings.get()
    assert (winner.kind, winner.mode, loser.mode) == (kind.id, variant.id, variant.id)
    assert winner.points > loser.points
    assert client.get("/races/ratings/", {"variant": variant.id}).context["own"] == winner
    assert path in page(client, "/players/ann/")


@games_where(has_challenges)
def test_a_challenge_on_a_finished_game_and_on_a_fresh_deal(kind, client):
    lost = lose(new_game(client, kind))
    path = post(client, "/challenges/", game=lost.uuid)
    page(bob := client_for(account("bob")), path)
    won = win(start(bob, challenge=Challenge.objects.get().code))
    assert won.deal == lost.deal
    results = bob.get(f"{path}results.json").json()["results"]
    assert [(row["name"], row["home"]) for row in results] == [
        ("bob", kind.cards),
        ("ann", lost.home),
    ]
    assert f"{lost.get_absolute_url()}replay/" in page(bob, path)

    fresh = stock(is_raced(kind))
    other = post(client, "/challenges/", variant=lost.mode)
    assert Challenge.objects.get(deal=fresh).get_absolute_url() == other
    assert other in page(client, "/challenges/")


@games_where(is_raced)
def test_an_event_from_its_table_to_its_points(kind, client):
    deal = stock(is_raced(kind))
    path = post(client, "/events/", title="Night", variant=deal.mode, rounds=1, pace="live")
    for button in ("join", "next"):
        post(client, f"{path}{button}/")
    let_pass(Race.objects.get(), COUNTDOWN)
    game = deal.games.get()
    assert game.get_absolute_url() in page(client, path)
    win(game)
    assert f"{game.get_absolute_url()}replay/" in page(client, path)
    assert client.get(f"{path}state.json").json()["standings"][0]["rounds"] == [4]


@games_where()
def test_a_watch_link_shows_the_game_as_it_goes(kind, client):
    game = new_game(client, kind)
    link = client.post(f"{game.get_absolute_url()}watch-link/", {"link": "on"}).json()["url"]
    board = send(client, game, known_win(game.kind, game.mode)[1][0])
    page(stranger := client_for(None), link)
    seen = stranger.get(f"{link}state.json").json()
    assert (seen["version"], seen["view"]) == (board["version"], board["view"])


@games_where()
def test_a_game_is_reviewed(kind, client):
    game = lose(new_game(client, kind))
    path = f"{game.get_absolute_url()}review/"
    page(client, path)
    found = last_line(client.post(f"{path}run/"))["result"]
    assert found["verdict"]
    assert game.review.findings["deal"] == "solvable"
    assert client.get(path).context["review"]["verdict"] == found["verdict"]


@games_where(has_training)
def test_a_training_position_is_mined_solved_and_rated(kind, ann, client):
    mined = (GAMES[kind.id].trainer.mine(Random(seed)) for seed in range(500))
    position = positions.keep(kind, next(filter(None, mined)))
    shown = page(client, "/training/", kind=kind.id)
    assert f'name="kind" value="{kind.id}"' in shown
    assert all(f'href="{each.url}"' in shown for each in KINDS.values()), "The menu is whole"
    assert escape(str(kind.name)) in page(client, position.get_absolute_url())
    game = start(client, kind=kind.id, deal="training")
    assert (game.attempt.position, game.mode) == (position, position.mode)
    page(client, game.get_absolute_url())
    assert "Solved!" in page(client, f"{win(game, position.solution).get_absolute_url()}result/")
    trainee = ann.trainees.get()
    assert (trainee.kind, trainee.solved, trainee.rating > 1500) == (kind.id, 1, True)
    assert Position.objects.get().points < position.points
    title = escape(title_of(variant_of(position)))
    assert f">{title} · " in page(client, "/training/", kind=kind.id)


@games_where()
def test_stats_boards_and_downloads(kind, ann, client):
    won = win(new_game(client, kind))
    lose(new_game(client, kind))
    page(client, f"{won.get_absolute_url()}result/")
    totals = ann.totals.get()
    assert (totals.kind, totals.mode, totals.played, totals.won) == (kind.id, won.mode, 2, 1)
    assert str(won.uuid) in page(client, "/players/ann/", variant=won.mode)
    board = client.get("/leaderboard/", {"variant": won.mode, "deal": "winnable"})
    assert names(board.context["standings"]) == ["ann"]
    saved = json.loads(page(client, "/accounts/games.json"))
    assert [game["kind"] for game in saved["games"]] == [kind.id] * 2


@games_where()
def test_staff_replay_a_game_from_the_admin(kind):
    game = win(new_game(client_for(guest()), kind))
    staff, replay = client_for(account(is_staff=True)), f"{game.get_absolute_url()}replay/"
    assert replay in page(staff, "/admin/games/game/")
    assert replay in page(staff, f"/admin/games/game/{game.pk}/change/")
    assert escape(str(kind.name)) in page(staff, replay)
    frames = staff.get(f"{game.get_absolute_url()}frames.json", {"since": game.version}).json()
    assert frames["frames"][-1]["view"] == game.rules.view(game.rules.load(game.snapshot))
    assert mismatches(game) == []


UNDECLARED = [
    (has_daily, "/daily/", ["GET /daily/", "POST /games/?deal=daily"]),
    (is_raced, "/races/", ["POST /races/", "POST /races/quick/", "GET /races/ratings/"]),
    (is_raced, "/races/ratings/", ["POST /games/?deal=winnable"]),
    (has_challenges, "/races/", ["POST /challenges/"]),
    (has_training, "/training/", ["GET /training/", "POST /games/?deal=training"]),
]


@pytest.mark.parametrize(
    ("kind", "offering", "asked"),
    [
        pytest.param(kind, offering, asked, id=f"{kind.id} {asked}")
        for kind in (*KINDS.values(), TOY)
        for declares, offering, requests in UNDECLARED
        for asked in requests
        if not declares(kind)
    ],
)
def test_what_a_game_does_not_declare_is_not_offered_and_is_refused(kind, offering, asked, client):
    offered = page(client, offering).split("<main")[1].split("</main>")[0]
    choices = re.findall(r'(?:value="|href="\?\w+=)([\w-]+)', offered)
    assert set(choices) & {*KINDS, *(each.id for each in all_variants())}, "Others are offered"
    assert not set(choices) & {kind.id, *kind.by_id}
    method, address = asked.split()
    path, _, query = address.partition("?")
    fields = {"kind": kind.id, **kind.variants[0].options, **QueryDict(query).dict()}
    assert getattr(client, method.lower())(path, fields).status_code == 400
    assert not (Deal.objects.exists() or Race.objects.exists())
