"""A race from its room to its results."""

from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from engine.klondike import RULES
from games import limits
from games.accounts.services.players import delete_player
from games.kinds import KINDS
from games.kinds.results import Result, order
from games.models import Game, Player, Race, Seat, Status, Strength
from games.ops import cleanup
from games.races.services import bots, ending, rooms
from tests.factories import PASSWORD, account, client_for, do_chores, guest, klondike_game, play
from tests.positions import easy_deal, reshuffled
from tests.racing import (
    AS_SCRIPT,
    COUNTDOWN,
    game_of,
    give_up,
    let_pass,
    paired,
    places,
    press,
    room,
    running,
    search,
    state,
    stock_easy_deals,
    win,
)
from tests.site.helpers import body, send

MOVES = easy_deal()[1]


@pytest.fixture(autouse=True)
def _easy_deals(_database):
    stock_easy_deals()


def test_a_race_by_the_documented_routes(client):
    ann = account("ann")
    url = client_for(ann).post("/races/", {"draw": 1, "minutes": 5}).url
    race = Race.objects.get()
    assert client.post(f"{url}join/").url == url == f"/races/{race.code}/"
    friend = Player.objects.get(is_guest=True)
    assert "Only the maker" in press(friend, race, "start")
    assert press(ann, race, "start") is press(ann, race, "start") is None
    assert [state(race, ann)[key] for key in ("status", "game")] == ["counting", None]
    assert send(client, game_of(race, friend), "look")["code"] == "forbidden"

    race = let_pass(race, COUNTDOWN + 30)
    assert race.ends_at - race.starts_at == timedelta(minutes=5)
    assert state(race, ann)["game"] == str(game_of(race, ann).uuid)
    assert 30 <= win(race, friend).seconds < 90
    first, second = (message := state(race, ann))["seats"]
    assert (message["status"], message["rated"]) == ("running", False)
    assert first.items() >= {"name": "ann", "you": True, "home": 0, "hidden": 21}.items()
    assert second.items() >= {"name": "Player 2", "status": "won", "home": 52, "place": 1}.items()
    win(race, ann)
    assert (state(race)["status"], places(race)) == ("over", [2, 1])


@pytest.mark.parametrize(
    "fields", [{"minutes": 7}, {"draw": 2}, {"bots": 8}, {"bots": "x"}, {"scoring": "vegas"}]
)
def test_a_bad_request_makes_no_room(client, fields):
    assert client.post("/races/", {"draw": 1} | fields).status_code == 400
    assert not Race.objects.exists()


def test_advice_and_pausing_are_refused_and_undo_is_free():
    race = running(ann := account(), guest())
    game, client = play(game_of(race, ann), "draw", "undo"), client_for(ann)
    assert [send(client, game, action)["type"] for action in ("hint", "check", "pause")] == [
        "refused"
    ] * 3
    assert not game_of(race, ann).assisted


def test_a_race_and_an_ordinary_game_leave_each_other_alone():
    before = play(klondike_game(ann := account()), "draw")
    race = running(ann, guest())
    before.refresh_from_db()
    assert not before.is_finished
    klondike_game(ann)
    assert not game_of(race, ann).is_finished


def test_losses_rank_by_cards_up_then_face_down_then_moves_and_below_any_win():
    results = [
        Result("won", 52, 0, 200, 61),
        Result("won", 52, 0, 90, 62),
        Result("lost", 9, 21, 80, 5),
        Result("lost", 8, 3, 70, 5),
        Result("lost", 8, 4, 10, 9),
        Result("lost", 8, 4, 11, 1),
    ]
    assert (
        sorted(Random(1).sample(results, 6), key=lambda result: order(result, by_time=True))
        == results
    )


def test_the_time_limit_ends_it_with_nobody_looking():
    race = running(ann := account(), bob := account(), eve := account(), minutes=5)
    play(game_of(race, bob), *MOVES[:30])
    race = let_pass(race, 301)
    assert "time is up" in send(client_for(ann), game_of(race, ann), "draw")["message"]
    do_chores()
    assert not ending.overdue_race_ids()
    assert places(race) == [2, 1, 2]
    assert (game_of(race, eve).status, game_of(race, eve).finished_at) == ("lost", race.ends_at)


def test_a_full_room_and_a_late_arrival_are_told_and_may_watch():
    race = room(ann := account(), bots=[Strength.EASY] * (limits.SEATS_A_RACE - 1))
    assert "full" in press(late := guest(), race, "join")
    press(ann, race, "start")
    assert "already started" in press(late, race, "join")
    assert "you can watch it" in body(client_for(late).get(race.get_absolute_url()))


def test_a_maker_who_walks_away_hands_on_the_start_and_is_not_dealt_in():
    race = room(account(), bob := account(), eve := guest())
    let_pass(race, rooms.AWAY_AFTER.total_seconds())
    state(race, eve)
    assert [seat["host"] for seat in state(race, bob)["seats"]] == [False, True, False]
    assert press(bob, race, "start") is None
    assert {seat.player for seat in race.seats.all()} == {bob, eve}


def test_one_person_alone_cannot_start_and_the_last_to_leave_closes_the_room():
    race = room(ann := account())
    assert "needs two" in press(ann, race, "start")
    press(ann, race, "leave")
    assert client_for(None).get(race.get_absolute_url()).status_code == 404


def test_an_idle_room_expires():
    race = let_pass(room(account()), 60 * limits.IDLE_ROOM_MINUTES)
    assert "closed" in press(guest(), race, "join")
    assert cleanup.drop_deserted() == 1
    assert not Race.objects.exists()


def test_an_abandoned_search_is_paired_with_nobody():
    ghost = let_pass(search(account()), rooms.SEARCH_LAPSES_AFTER.total_seconds())
    closed = search(bob := account())
    rooms.stop_searching(closed.pk, bob.pk)
    other_draw, waiting = search(account(), draw=3), search(eve := account())
    assert len({ghost, closed, other_draw, waiting, search(eve)}) == 4
    assert "pairs the players" in press(guest(), waiting, "join")
    assert search(guest()) == waiting
    assert [state(waiting)[key] for key in ("status", "rated")] == ["counting", False]


def test_two_who_wait_apart_meet_when_one_asks_again():
    first = let_pass(search(ann := account()), rooms.SEARCH_LAPSES_AFTER.total_seconds())
    second = search(account())
    assert first != second == search(ann) == Race.objects.get()


def test_a_lone_search_can_become_a_race_with_a_bot():
    race = search(ann := account())
    assert press(ann, race, "bots", against="easy") is None
    message = state(let_pass(race, COUNTDOWN + 120))
    assert (message["rated"], message["seats"][1]["name"]) == (False, "Beginner bot")
    assert message["seats"][1]["moves"] > 5
    give_up(race, ann)
    assert places(race) == [2, 1]


@pytest.mark.parametrize("strength", Strength.values)
def test_a_bot_plays_legal_moves_at_a_persons_pace_on_seen_cards_only(strength, solvers):
    setup = easy_deal()[0]
    script = bots.script_for(RULES, setup, strength, Random(1), None)
    state = RULES.start(setup)
    for _, move, *_ in script:
        assert move == "resign" or move in RULES.legal(state)
        state = state if move == "resign" else RULES.apply(state, move)
    assert RULES.won(state) != (script[-1][1] == "resign")
    assert script[-1][0] / len({second for second, *_ in script}) > 1

    start, manner = RULES.start(setup), getattr(KINDS[RULES.kind].bots, strength)
    firsts = {
        bots.play_out(RULES, each, manner, RULES.quick_hint, Random(1))[0][1]
        for each in (start, *(reshuffled(start, Random(seed)) for seed in range(3)))
    }
    assert len(firsts) == 1


@pytest.mark.parametrize("is_new", [True, False])
def test_a_guest_who_gets_an_account_in_mid_race_races_on(is_new):
    race = running(account(), visitor := guest())
    client, game = client_for(visitor), play(game_of(race, visitor), "draw")
    if is_new:
        client.post("/accounts/signup/", {"username": "bob", "password1": PASSWORD})
    else:
        account("bob", password=PASSWORD)
        client.post("/accounts/login/", {"login": "bob", "password": PASSWORD})
    seat = client.get(f"{race.get_absolute_url()}state.json").json()["seats"][1]
    assert (seat["name"], seat["you"]) == ("bob", True)
    assert send(client, game, "draw")["version"] == 2


def test_signing_in_to_a_rivals_account_leaves_no_seat_to_wait_for():
    race = running(ann := account("ann", password=PASSWORD), visitor := guest())
    client_for(visitor).post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    play(race.seats.get(player=ann).game, "resign")
    assert state(race)["status"] == "over"
    assert not ann.games.filter(finished_at=None)


def test_with_no_win_the_results_name_the_leader_and_say_why():
    race = running(ann := account("ann"), bob := account())
    give_up(race, ann, moves=10)
    give_up(race, bob)
    page = body(client_for(bob).get(race.get_absolute_url()))
    assert "ann came first" in page and "then fewest face down" in page and "21 face down" in page


def test_bots_of_one_strength_have_names_of_their_own():
    race = room(account("ann"), bots=[Strength.EASY, Strength.HARD, Strength.EASY])
    names = [seat["name"] for seat in state(race)["seats"]]
    assert names == ["ann", "Beginner bot", "Expert bot", "Beginner bot 2"]


def test_a_quick_race_is_a_main_button_only_while_someone_else_waits():
    def is_offered(player):
        page = body(client_for(player).get("/races/"))
        return 'class="button primary" formaction="/races/quick/"' in page

    assert not is_offered(None)
    race = search(ann := account())
    assert is_offered(None) and not is_offered(ann)
    let_pass(race, rooms.SEARCH_LAPSES_AFTER.total_seconds())
    assert not is_offered(None)


def test_a_races_par_shows_once_it_is_over(solvers, settings):
    settings.WORK_AHEAD = False
    ann, bob = account(), account()
    race = rooms.make(player=ann, variant=KINDS["freecell"].variants[0], minutes=10, address="here")
    rooms.join(race_id=race.pk, player=bob)
    rooms.start(race_id=race.pk, player=ann, owner=None)
    race = let_pass(race, COUNTDOWN)
    result = f"{give_up(race, ann).get_absolute_url()}result/"
    assert 'id="par"' not in body(client_for(ann).get(result))
    give_up(race, bob)
    page = body(client_for(ann).get(race.get_absolute_url()))
    assert f"Par: {Race.objects.get().deal.par}, the best found" in page
    assert 'id="par"' in body(client_for(ann).get(result))


@pytest.mark.parametrize("is_quick", [True, False])
def test_leaving_in_the_countdown_calls_the_race_off(is_quick):
    ann, bob = account(), account()
    race = paired(ann, bob) if is_quick else running(ann, bob, bots=[Strength.EASY])
    press(ann, let_pass(race, -COUNTDOWN), "leave")
    for _ in ("at once", "after the countdown"):
        message = state(race, bob)
        assert [message[key] for key in ("status", "rated", "game")] == ["over", False, None]
        assert "called off" in body(client_for(bob).get(race.get_absolute_url()))
        let_pass(race, COUNTDOWN)
    assert set(places(race)) == {None}
    assert not Game.objects.exists()
    assert client_for(bob).get(f"{race.get_absolute_url()}seats/1.json").status_code == 404
    assert press(bob, race, "rematch") is None


def test_a_race_that_nobody_looks_at_again_is_settled_by_the_chore():
    race = let_pass(running(account(), account()), 600)
    do_chores()
    assert places(race) == [1, 1]


def test_leaving_is_last_place_in_an_unrated_race_too():
    race = running(ann := account(), bob := guest())
    play(game_of(race, ann), *MOVES[:30])
    press(ann, race, "leave")
    give_up(race, bob)
    assert places(race) == [2, 1]


def test_a_number_outlasts_the_deletion_or_the_leaving_of_others():
    race = room(ann := account("ann"), gone := account(), left := guest(), stays := guest())
    rooms.join(race_id=race.pk, player=(hidden := account(is_hidden=True)))

    def names(race):
        seats = (seat for each in (stays, hidden) for seat in state(race, each)["seats"])
        return [seat["name"] for seat in seats if seat["you"]]

    delete_player(player_id=gone.pk)
    press(left, race, "leave")
    assert names(race) == ["Player 4", "Player 5"]
    press(ann, race, "start")
    let_pass(race, COUNTDOWN)
    delete_player(player_id=ann.pk)
    for player in (stays, hidden):
        give_up(race, player)
    for player in (hidden, stays):
        press(player, race, "rematch")
    assert names(race) == names(Race.objects.get(previous=race)) == ["Player 4", "Player 5"]


def test_signing_in_while_searching_gives_the_account_no_second_room():
    race = paired(ann := account("ann", password=PASSWORD), account())
    search(visitor := guest())
    client_for(visitor).post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert ann.seats.get().race == search(ann) == race


def test_a_hidden_player_has_a_number_and_a_banned_one_is_not_waited_for():
    race = running(ann := account("ann", is_hidden=True), bob := account("bob"))
    assert [seat["name"] for seat in state(race)["seats"]] == ["Player 1", "bob"]
    win(race, ann)
    Player.objects.filter(pk=bob.pk).update(is_active=False)
    assert state(race)["status"] == "over"
    page = body(client_for(None).get(race.get_absolute_url()))
    assert "/players/ann" not in page and "bob" not in page


def test_a_deleted_racer_leaves_a_nameless_result_and_the_last_takes_the_race_along():
    race = paired(*(pair := [account(name, password=PASSWORD) for name in ("ann", "bob")]))
    win(race, pair[0])
    give_up(race, pair[1])
    client_for(pair[0]).post("/accounts/delete/", {"password": PASSWORD})
    assert "Player 1 won the race" in body(client_for(None).get(race.get_absolute_url()))
    assert client_for(None).get(f"{race.get_absolute_url()}seats/1.json").json()["frames"]
    assert cleanup.drop_deserted() == 0
    client_for(pair[1]).post("/accounts/delete/", {"password": PASSWORD})
    assert cleanup.drop_deserted() == 1
    assert not Seat.objects.exists()


def test_open_races_are_limited_for_a_player_and_an_address(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "RACES_AN_ADDRESS", limits.RACES_A_PLAYER + 1)

    def ask(player):
        return client_for(player).post("/races/", headers=AS_SCRIPT).json().get("error", "")

    ann = account()
    assert [ask(ann) for _ in range(limits.RACES_A_PLAYER)] == [""] * limits.RACES_A_PLAYER
    assert "Leave one first" in ask(ann)
    assert ask(account()) == ""
    assert "from your address" in ask(account())


def test_the_lobby_lists_quick_races_only(client):
    private, quick = running(account(), account()), paired(account(), guest())
    page = body(client.get("/races/"))
    assert quick.code in page and private.code not in page


def test_the_results_replay_every_seat_on_one_clock(client):
    race = let_pass(running(ann := account(), bots=[Strength.MEDIUM]), 40)
    assert client.get(f"{race.get_absolute_url()}seats/2.json").status_code == 403
    win(race, ann)
    own, bot = (client.get(f"{race.get_absolute_url()}seats/{n}.json").json() for n in (1, 2))
    assert own["frames"][0] == bot["frames"][0]
    assert own["frames"][1]["seconds"] >= 40 and own["frames"][-1]["home"] == 52
    result = Result(*race.seats.get(number=2).result)
    assert (result.status, len(bot["frames"])) == (Status.LOST, result.moves + 1)
    assert bot["frames"][-1]["seconds"] <= (timezone.now() - race.starts_at).total_seconds()


def test_a_race_of_eight_takes_no_more_queries_than_one_of_two(client):
    counts = []
    for size in (2, 8):
        race = running(*(players := [account() for _ in range(size)]))
        for player in players:
            give_up(race, player)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(race.get_absolute_url()).status_code == 200
        counts.append(len(queries))
    assert counts[1] <= counts[0]
