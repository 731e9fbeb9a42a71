"""Actions, through the services and into the database."""

from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from engine.klondike import RULES
from games import limits
from games.history.audit import mismatches
from games.models import Game, Step
from games.play.selectors import board
from games.play.services import presence
from tests.factories import (
    LATIN_CROSS,
    account,
    client_for,
    klondike_game,
    peg_game,
    play,
    put_in_position,
    won_game,
)
from tests.positions import easy_deal, position
from tests.site.helpers import send


@pytest.fixture
def player():
    return account()


@pytest.fixture
def client(player):
    return client_for(player)


@pytest.mark.parametrize("start", [klondike_game, lambda player: peg_game(player, "octagon")])
@pytest.mark.parametrize("seed", range(3))
def test_undo_redo_and_restart_restore_exact_states(player, start, seed):
    game, randomness = start(player), Random(seed)
    rules = game.rules
    line, depth = [rules.load(game.snapshot)], 0
    for _ in range(120):
        choices = [*rules.legal(line[depth])[:4], *["undo"] * 2 * (depth > 0)]
        choices += ["redo"] * 2 * (depth + 1 < len(line)) + ["restart"] * (depth > 5)
        action = randomness.choice(choices)
        if action in ("undo", "redo", "restart"):
            depth = {"undo": depth - 1, "redo": depth + 1, "restart": 0}[action]
        else:
            line[depth + 1 :] = [rules.apply(line[depth], action)]
            depth += 1
        game = play(game, action)
        shown = board(game)
        assert rules.load(game.snapshot) == line[depth]
        assert shown["score"] == rules.score(line[depth])
        assert (shown["can_undo"], shown["can_redo"]) == (depth > 0, depth + 1 < len(line))
    assert (game.version, mismatches(game)) == (120, [])


def test_klondike_counts_every_step_and_a_restart_counts_what_it_takes_back(player):
    game = play(klondike_game(player), "draw", "draw", "undo", "redo", "draw", "restart")
    assert game.moves == 5 + 3
    assert play(game, "resign").moves == 8


def test_pegs_count_the_moves_of_the_final_line(player):
    game = play(peg_game(player), "45/65", "undo", *LATIN_CROSS)
    assert (game.status, game.moves, game.assisted) == ("won", 5, False)


@pytest.mark.parametrize(
    ("actions", "assisted"),
    [
        (["8S-1", "undo"], False),
        (["8C-1", "undo"], True),
        (["8C-1", "restart"], True),
        (["draw", "undo"], True),
        (["draw", "draw", "draw", "undo", "undo"], False),
        (["8C-1", "undo", "redo"], True),
    ],
)
def test_only_taking_back_news_is_assistance(player, actions, assisted):
    state = position("9H", "8S", "2C | 8C", stock="5D", unturned=1)
    assert play(put_in_position(klondike_game(player), state), *actions).assisted is assisted


def test_the_finish_is_stored_with_the_move_that_allows_it(player, client):
    setup, moves = easy_deal()
    game = play(klondike_game(player, setup), *moves[:-1])
    reply = send(client, game, moves[-1])
    game.refresh_from_db()
    assert (reply["status"], game.status, reply["legal"]) == ("won", "won", [])
    assert reply["auto"] == RULES.automatic(RULES.start({**setup, "moves": moves}))
    assert reply["moves"] == reply["version"] == len(moves) + len(reply["auto"])
    assert not reply["can_undo"]
    for action in ("undo", "draw", "resign", "hint", "check"):
        assert send(client, game, action, id="later")["code"] == "finished"


def test_a_resent_action_is_acknowledged_and_not_applied_again(player, client):
    game = klondike_game(player)
    send(client, game, "draw", id="first")
    send(client, game, "draw", id="second")
    again = send(client, game, "draw", version=0, id="first")
    assert (again["type"], again["ack"], again["version"]) == ("board", "first", 2)
    assert again["reached"] == 1
    for version, id in ((0, "second"), (0, "other"), (9, "first")):
        stale = send(client, game, "draw", version=version, id=id)
        assert (stale["code"], stale["version"], stale["board"]["version"]) == ("stale", 2, 2)
    assert Step.objects.count() == 3


def test_a_resent_last_action_is_acknowledged_after_the_game_is_over(player, client):
    game = klondike_game(player)
    send(client, game, "resign", id=7)
    assert send(client, game, "resign", version=0, id=7)["status"] == "lost"
    assert send(client, game, "resign", version=0, id="7")["code"] == "finished"


def test_the_clock_runs_from_the_first_move_and_playing_time_skips_absence(player, monkeypatch):
    start = timezone.now()
    game = klondike_game(player, now=start - timedelta(hours=1))
    game = play(game, "draw", "draw", start=start, pace=10)
    ids = {"game_id": game.pk, "player_id": player.pk}
    monkeypatch.setattr(timezone, "now", lambda: start + timedelta(seconds=30))
    presence.leave(**ids)
    monkeypatch.setattr(timezone, "now", lambda: start + timedelta(seconds=630))
    shown = board(presence.attend(**ids, lease=90))
    assert (shown["seconds"], shown["playing_seconds"]) == (630, 30)
    game = play(game, "undo", "resign", start=start + timedelta(seconds=640), pace=20)
    assert (game.seconds, game.playing_seconds) == pytest.approx((660, 60))


def test_a_replaced_game_keeps_the_time_that_its_table_last_showed(player, monkeypatch):
    start = timezone.now()
    game = play(klondike_game(player, now=start), "draw", start=start)
    monkeypatch.setattr(timezone, "now", lambda: start + timedelta(seconds=50))
    presence.leave(game_id=game.pk, player_id=player.pk)
    klondike_game(player, now=start + timedelta(days=3))
    game.refresh_from_db()
    assert (game.seconds, game.playing_seconds) == pytest.approx((50, 50), abs=0.001)


@pytest.mark.parametrize(
    ("before", "action", "question"),
    [
        (["8S-1"], "undo", None),
        (["8S-1"], "restart", None),
        (["draw"], "undo", "That move showed you a new card"),
        (["draw", "8S-1"], "restart", "Your moves showed you new cards"),
        ([], "hint", "A hint is help"),
        ([], "check", "Asking the solver is help"),
        (["draw"], "resign", "will count as a loss"),
        (["draw", "undo", "draw"], "undo", None),
    ],
)
def test_the_server_asks_first_only_where_something_is_at_stake(
    player, client, before, action, question
):
    state = position("9H", "8S", "2C | 8C", stock="5D", unturned=1)
    game = play(put_in_position(klondike_game(player), state), *before)
    was = game.version, game.assisted, game.status
    reply = send(client, game, action, ask="help")
    game.refresh_from_db()
    if question:
        assert (reply["code"], question in reply["message"]) == ("unconfirmed", True)
        assert (game.version, game.assisted, game.status) == was
    else:
        assert (reply["type"], game.assisted) == ("board", was[1])


def test_practice_takes_help_unasked_and_a_bad_ask_is_refused(player, client):
    game = play(klondike_game(player, origin="practice"), "draw")
    assert send(client, game, "undo", ask="help")["assisted"]
    assert "ends your practice game" in send(client, game, "resign", ask="ending")["message"]
    assert send(client, game, "draw", ask=["help"])["code"] == "malformed"


@pytest.mark.parametrize(("pace", "standing"), [(0.11, "held"), (0.13, "good")])
def test_a_win_over_eight_moves_a_second_is_held(player, settings, pace, standing):
    settings.RATE_LIMITS = True
    assert won_game(player, pace=pace).standing == standing
    assert player.entries.filter(board="klondike:draw1:time::0").exists() == (standing == "good")


def test_a_fault_of_ours_still_gets_its_one_reply(player, client, caplog):
    game = klondike_game(player)
    Game.objects.update(snapshot={"format": 1})
    assert "on our side" in send(client, game, "draw")["message"]
    assert "KeyError" in caplog.text


def test_past_the_limit_on_actions_a_game_can_only_be_resigned(player, client, monkeypatch):
    monkeypatch.setattr(limits, "ACTIONS_A_GAME", 2)
    game = play(klondike_game(player), "draw", "draw")
    assert "limit of 2 actions" in send(client, game, "draw")["message"]
    assert send(client, game, "resign")["status"] == "lost"


def test_a_pause_stops_playing_time_but_not_total_time(player, client, monkeypatch):
    start = timezone.now()
    game = play(klondike_game(player, now=start), "draw", start=start)

    def at(seconds, action):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(seconds=seconds))
        reply = send(client, game, action, id=seconds)
        return reply["paused"], reply["playing_seconds"], reply["seconds"]

    assert at(10, "pause") == (True, 10, 10)
    assert at(25, "look") == (True, 10, 25)
    assert at(100, "resume") == (False, 10, 100)
    assert at(105, "pause") == (True, 15, 105)
    assert at(200, "draw") == (False, 15, 200)
    assert mismatches(Game.objects.get()) == []


def test_safe_cards_go_up_with_a_move_and_come_back_with_its_undo(player, client):
    state = position("AS 9H", "2S", "TC", "KD | 5D", stock="5C", unturned=1)
    game = put_in_position(klondike_game(player), state)
    assert send(client, game, "9H-3", safe="yes")["code"] == "malformed"
    after = send(client, game, "9H-3", safe=True)
    assert (after["auto"], after["moves"], after["score"]) == (["AS-F", "2S-F"], 3, 20)
    assert send(client, game, "9H-3", version=0)["reached"] == 3
    undone = send(client, game, "undo", safe=True)
    assert (undone["view"], undone["moves"], undone["can_undo"]) == (RULES.view(state), 6, False)
    assert send(client, game, "redo")["view"] == after["view"]
    send(client, game, "undo")
    assert send(client, game, "9H-3", id="plain")["auto"] == []
    assert send(client, game, "undo")["view"] == RULES.view(state)


def test_a_card_taken_off_a_foundation_stays_down_until_its_player_sends_it_up(player, client):
    state = position("AD", "5S | 2D", "KH | 3C", stock="5H 6H", unturned=2)
    game = put_in_position(klondike_game(player), state)
    assert send(client, game, "AD-F", safe=True)["auto"] == ["2D-F"]
    for move in ("2D-3", "draw", "undo", "redo", "draw"):
        board = send(client, game, move, safe=True)
        assert (board["auto"], board["score"]) == ([], 10)
        assert board["view"]["tableau"][2]["cards"] == ["3C", "2D"]
    assert send(client, game, "2D-F", safe=True)["view"]["foundations"]["D"] == 2


def test_a_safe_card_that_was_left_down_or_undone_goes_up_with_the_next_move(player, client):
    state = position("AD", "KH | 3C 2D", stock="5H 6H 7H", unturned=3)
    game = put_in_position(klondike_game(player), state)
    assert send(client, game, "AD-F", safe=True)["auto"] == ["2D-F"]
    send(client, game, "undo")
    for move in ("AD-F", "draw"):
        assert send(client, game, move)["auto"] == []
    assert send(client, game, "draw", safe=True)["auto"] == ["2D-F"]


@pytest.mark.parametrize("seed", range(2))
def test_any_mix_of_safe_cards_undos_and_redos_replays(player, client, seed):
    game, randomness, views = klondike_game(player), Random(seed), []
    board = send(client, game, "look")
    for _ in range(90):
        game.refresh_from_db()
        if board["can_undo"] and randomness.random() < 0.2:
            board = send(client, game, "undo")
            assert board["view"] == views.pop()
            views.append(board["view"])
            board = send(client, game, "redo")
        elif move := RULES.quick_hint(RULES.load(game.snapshot)).move:
            views.append(board["view"])
            board = send(client, game, move, safe=randomness.random() < 0.7)
    game.refresh_from_db()
    assert game.steps.filter(automatic=True).exists()
    assert mismatches(game) == []
