"""Training: the positions, the flag, the ratings, and what it must leave alone."""

import json
from datetime import timedelta
from itertools import count
from random import Random

import pytest
from django.core.management import call_command
from django.utils import timezone

from engine.registry import GAMES
from games import policy
from games.accounts.services import players
from games.history.audit import mismatches
from games.models import Attempt, Challenge, Deal, Game, Pack, Position, Trainee
from games.moderation import selectors as overview
from games.stats.services import totals
from games.training.services import positions
from tests.factories import (
    account,
    client_for,
    guest,
    klondike_game,
    play,
    training_game,
    training_position,
)
from tests.positions import KEY, TRAP
from tests.site.helpers import body, send, start

NEXT = {"kind": "klondike", "deal": "training"}


@pytest.fixture
def player(solvers):
    return account("ann")


@pytest.fixture
def client(player):
    return client_for(player)


def figures(player):
    trainee = player.trainees.get(kind="klondike")
    return trainee.tried, trainee.solved, trainee.streak, trainee.best_streak


def test_only_a_training_board_shows_every_card(player, client):
    game = training_game(player)
    board, state = send(client, game, "look"), game.rules.load(game.snapshot)
    assert board["open"] == {
        "tableau": [list(column.cards[: column.hidden]) for column in state.columns],
        "stock": ["5S", "5C", "9S", "JS", "4H", "QH", "JH"],
        "waste": ["TC", "7S", "7H", "3H", "KD", "4D"],
    }
    same_cards = klondike_game(player, game.deal.setup, origin="practice")
    assert not {"open", "training"} & set(send(client, same_cards, "draw"))


def test_once_the_rest_is_plain_it_plays_itself_out_and_both_sides_are_rated(player, client):
    game = training_game(player)
    before = Position.objects.get().points
    send(client, game, KEY[0])
    assert send(client, game, "undo", ask="help")["assisted"] is False
    *earlier, last = (send(client, game, move, safe=True) for move in KEY)
    assert [(board["status"], board["auto"]) for board in earlier] == [("playing", [])] * 2
    assert (last["status"], sum(last["view"]["foundations"].values())) == ("won", 52)
    assert last["training"]["rating"] == 1500 + Attempt.objects.get().change > 1500
    assert Position.objects.get().points < before
    assert figures(player) == (1, 1, 1, 1)
    game.refresh_from_db()
    assert mismatches(game) == []


def test_a_losing_move_is_flagged_and_is_one_miss_whatever_follows(player, client):
    play(training_game(player, "other"), *KEY)
    game = training_game(player)
    actions = [TRAP, "draw", "undo", "undo", "redo", "restart", *KEY]
    flags = [send(client, game, action)["training"] for action in actions]
    assert [flag["undos"] for flag in flags] == [1, 2, 1, 0, 1, 0, 0, 0, 0]
    assert len({flag["rating"] for flag in flags}) == 1
    assert figures(player) == (2, 1, 0, 1)
    assert "It counts as a miss" in body(client.get(f"{game.get_absolute_url()}result/"))

    rated = Position.objects.get(code="trap").points
    play(start(client, **NEXT, position="trap"), *KEY)
    assert (figures(player), Position.objects.get(code="trap").points) == ((2, 1, 0, 1), rated)


def test_a_losing_move_and_the_result_give_the_reason(player, client):
    game = training_game(player)
    why = send(client, game, TRAP)["training"]["why"]
    assert "the 9 of spades needed it more" in why["en"]
    assert why["fr"] != why["en"]
    assert send(client, game, "hint")["move"] is None
    assert send(client, game, "undo")["training"]["why"] is None
    result = body(client.get(f"{play(game, *KEY).get_absolute_url()}result/"))
    assert why["en"] in result
    assert "Giving a place to the wrong card" in result


def test_hints_lead_on_from_a_sound_move_off_the_solution(player, client):
    game = training_game(player)
    board = [send(client, game, move) for move in (KEY[0], "QD-2")][-1]
    assert board["training"]["undos"] == 0
    for _ in range(150):
        if (board := send(client, game, send(client, game, "hint")["move"]))["status"] == "won":
            break
    assert (board["status"], Attempt.objects.get().way is None) == ("won", False)


def test_the_variant_and_the_theme_are_chosen_and_kept_for_the_next_position(client, solvers):
    solvers.warm_kinds.clear()
    for code in ("twin", "king", "single"):
        training_position(code)
    Position.objects.filter(code="king").update(theme="wrong_king")
    Position.objects.filter(code="single").update(mode="draw1")
    assert start(client, **NEXT, variant="draw1").deal.setup["id"] == "single"
    game = start(client, **NEXT, theme="wrong_king")
    assert game.deal.setup["id"] == "king"
    assert 'name="theme" value="wrong_king"' in body(client.get(game.get_absolute_url()))
    menus = client.get("/training/?variant=draw1").context
    assert [theme for theme, _ in menus["themes"]] == ["", "wrong_twin"]
    assert client.post("/games/", NEXT | {"theme": "covered"}).status_code == 429
    assert client.post("/games/", NEXT | {"theme": "none"}).status_code == 400
    assert client.get("/training/?theme=none").status_code == 400


def test_no_move_is_played_unjudged(player, client, solvers):
    game = training_game(player)
    solvers.warm_kinds.clear()
    assert send(client, game, TRAP)["code"] == "busy"
    assert game.steps.count() == 1


def test_a_hint_asks_first_and_is_a_miss(player, client):
    game = training_game(player)
    assert "counts as a miss" in send(client, game, "hint", ask="help")["message"]
    assert not Trainee.objects.exists()
    assert send(client, game, "hint")["move"] == KEY[0]
    assert play(game, *KEY).is_won
    assert figures(player) == (1, 0, 0, 0)


def test_leaving_is_a_miss_only_after_a_move(player, client):
    training_game(player)
    play(training_game(player, "other"), KEY[0])
    assert not Trainee.objects.exists()
    refused = client.post("/games/", NEXT | {"position": "trap", "ends": ""})
    assert (refused.status_code, "count as a miss" in body(refused)) == (409, True)
    play(start(client, **NEXT, position="trap"), *KEY)
    assert figures(player) == (2, 1, 1, 1)


def test_the_next_position_is_new_and_near_the_players_rating(player, client, solvers):
    solvers.warm_kinds.clear()
    assert client.post("/games/", NEXT).status_code == 429
    for number in range(3):
        training_position(f"easy{number}", 0), training_position(f"hard{number}", 1)
    Trainee.objects.create(player=player, kind="klondike", points=1900)
    assert start(client_for(guest()), **NEXT).deal.setup["id"].startswith("easy")
    codes = [start(client, **NEXT).deal.setup["id"] for _ in range(7)]
    assert codes[0].startswith("hard")
    assert len(set(codes[:6])) == 6


@pytest.mark.parametrize(
    ("fields", "status"),
    [({"position": "none"}, 404), ({"scoring": "vegas"}, 400), ({"level": "easy"}, 400)],
)
def test_a_bad_start_is_refused(client, fields, status):
    training_position()
    assert client.post("/games/", NEXT | fields).status_code == status
    assert not Game.objects.exists()


def test_chores_mine_ahead_of_the_keenest_player(player, client, monkeypatch):
    monkeypatch.setattr(positions, "AHEAD", 1)
    while positions.restock_positions():
        pass
    assert (Position.objects.filter(kind="klondike").count(), Deal.objects.count()) == (1, 0)
    game = start(client, **NEXT)
    assert game.mode == f"draw{game.deal.setup['draw']}"
    for move in game.attempt.position.solution:
        if (game := play(game, move)).is_finished:
            break
    assert figures(player) == (1, 1, 1, 1)
    assert positions.restock_positions()


def test_it_has_a_place_of_its_own_and_counts_in_no_other_figure(player, client):
    won, lost = play(training_game(player), *KEY), play(training_game(player), TRAP, "resign")
    training = play(training_game(player), KEY[0])
    totals.rebuild(player.pk)
    assert not (player.totals.exists() or player.days.exists() or player.entries.exists())
    assert overview.activity(policy.today()).games == 0
    assert str(training.uuid) in body(client.get("/games/"))
    assert str(training.uuid) not in body(client.get("/"))
    listed = body(client.get("/players/ann/")) + body(client.get("/accounts/games.csv"))
    listed += body(client_for(account(is_staff=True)).get("/admin/games/game/"))
    assert str(won.uuid) not in listed
    assert str(lost.uuid) not in listed
    client.post("/challenges/", {"game": won.uuid})
    assert Challenge.objects.get().deal.fingerprint != won.deal.fingerprint

    others = [
        klondike_game(player, training.deal.setup, origin) for origin in ("random", "practice")
    ]
    assert set(player.games.filter(finished_at=None)) == {training, *others}
    training_game(player, "other")
    assert player.games.filter(finished_at=None).count() == 3


def test_a_guests_training_follows_them_and_goes_with_the_account(player, client):
    play(training_game(first := guest()), *KEY)
    players.adopt_guest(guest_id=first.pk, player_id=player.pk)
    rating = player.trainees.get(kind="klondike").rating
    play(training_game(second := guest()), TRAP)
    play(training_game(second, "other"), TRAP)
    players.adopt_guest(guest_id=second.pk, player_id=player.pk)
    saved = json.loads(body(client.get("/accounts/games.json")))
    assert [(row["position"], row["solved"]) for row in saved["training"]] == [
        ("other", False),
        ("trap", True),
    ]
    expected = {"rating": rating, "tried": 2, "solved": 1, "streak": 1, "best_streak": 1}
    assert (saved["training_rating"], saved["games"]) == (expected, [])

    players.delete_player(player_id=player.pk)
    assert [rows.objects.count() for rows in (Attempt, Trainee, Deal, Position)] == [0, 0, 0, 2]


def test_each_game_has_its_own_rating_which_a_guest_hands_over(player, client, toy):
    play(training_game(player), *KEY)
    own = player.trainees.get().rating
    visitor = guest()
    play(training_game(visitor, "other"), TRAP)
    mined = (GAMES[toy.id].trainer.mine(Random(seed)) for seed in count())
    positions.keep(toy, next(filter(None, mined)))
    game = start(client_for(visitor), kind=toy.id, deal="training")
    send(client_for(visitor), game, "hint")
    players.adopt_guest(guest_id=visitor.pk, player_id=player.pk)

    saved = json.loads(body(client.get("/accounts/games.json")))
    cards, twins = (saved["training_ratings"][kind] for kind in ("klondike", toy.id))
    assert saved["training_rating"] == cards
    assert (cards["rating"], cards["tried"], cards["solved"]) == (own, 2, 1)
    assert (twins["rating"] < 1500, twins["tried"], twins["solved"]) == (True, 1, 0)
    assert [row["kind"] for row in saved["training"]] == [toy.id, "klondike", "klondike"]
    for query, rating, listed in (("", own, 2), (f"?kind={toy.id}", twins["rating"], 1)):
        page = client.get(f"/training/{query}")
        assert (page.context["trainee"].rating, len(page.context["attempts"])) == (rating, listed)
        assert (str(game.uuid) in body(page)) == bool(query)


def test_a_solver_that_is_not_ready_holds_up_no_other_games_positions(solvers, toy, monkeypatch):
    monkeypatch.setattr(positions, "AHEAD", 1)
    solvers.warm_kinds.discard("klondike")
    while positions.restock_positions():
        pass
    kinds = set(Position.objects.values_list("kind", flat=True))
    assert (toy.id in kinds, "klondike" in kinds) == (True, False)


@pytest.mark.locking
def test_cleanup_drops_old_games_and_keeps_their_first_attempts(player):
    old = [play(training_game(player), *KEY).pk for _ in range(2)]
    recent = play(training_game(player, "other"), TRAP, "resign")
    then = timezone.now() - timedelta(31)
    Game.objects.filter(pk__in=old).update(finished_at=then)
    Attempt.objects.update(at=then)
    call_command("cleanup")
    assert (Game.objects.get(), Deal.objects.get(), Pack.objects.get().game) == (
        recent,
        recent.deal,
        recent,
    )
    assert Attempt.objects.count() == 2
    assert not training_game(player).attempt.is_first
