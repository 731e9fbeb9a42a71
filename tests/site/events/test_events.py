"""Events: their rounds and points, and the people who come and go."""

import json
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games import limits, policy
from games.accounts.services.players import adopt_guest, delete_player, set_hidden
from games.models import Event, Game, Race, Score, Standing
from games.moderation.services import moderation
from games.ops import cleanup
from tests.eventing import (
    advance,
    game_in,
    hosted,
    latest,
    let_days_pass,
    press,
    start_round,
    state,
    table,
)
from tests.factories import account, client_for, do_chores, guest
from tests.live.test_race_secrets import seen_after
from tests.racing import COUNTDOWN, let_pass, stock_easy_deals
from tests.site.challenges.test_seal_walk import cards_in, heard
from tests.site.helpers import body, send


@pytest.fixture(autouse=True)
def _easy_deals():
    stock_easy_deals()


def people(names):
    return [account(name) for name in names.split()]


def test_points_count_the_players_below_and_ties_go_to_wins():
    host, ann, bob, cyd, dan, eve = people("host ann bob cyd dan eve")
    event = hosted(host, ann, bob, cyd, dan, eve, rounds=2)
    assert press(ann, event, "next").status_code == 403
    press(host, event, "next")
    press(host, event, "next")
    assert [state(event, ann)[key] for key in ("status", "round", "game")] == ["counting", 1, None]
    let_pass(latest(event).race, 5)
    assert state(event, host)["game"] is None
    game = advance(event, ann, None)
    advance(event, bob, 20)
    advance(event, cyd, 2, "resign")
    advance(event, dan, 2)
    assert send(client_for(bob), game_in(event, bob), "hint")["code"] == "illegal"
    assert client_for(cyd).get(f"{game.get_absolute_url()}replay/").status_code == 403
    assert client_for(cyd).get(f"/races/{latest(event).race.code}/").status_code == 404
    assert press(ann, event, "end").status_code == 403
    press(host, event, "end")
    assert client_for(cyd).get(f"{game.get_absolute_url()}replay/").status_code == 200
    first = [(1, "ann", [7]), (2, "bob", [3]), (3, "cyd", [1]), (3, "dan", [1]), (5, "eve", [0])]
    assert (state(event)["status"], table(event)) == ("between", first)

    race = start_round(event)
    for player, moves in ((bob, 30), (cyd, 20), (dan, 10), (eve, 1)):
        advance(event, player, moves)
    let_pass(race, 600)
    assert table(event)[:2] == [(1, "ann", [7, 0]), (2, "bob", [3, 4])]
    assert state(event)["status"] == "over"
    assert press(host, event, "next").status_code == 403


def test_the_feed_brings_the_first_board_to_its_player_and_not_before_the_start(transactional_db):
    event = hosted(host := account(), zoe := guest(), ann := account())
    path = f"/ws{event.get_absolute_url()}?opening=1"
    press(host, event, "next")
    race = let_pass(latest(event).race, -600)
    assert cards_in(heard(client_for(zoe), path)) == set()
    assert cards_in(body(client_for(zoe).get(event.get_absolute_url()))) == set()

    let_pass(race, 600 + COUNTDOWN)
    advance(event, ann, 1)
    told = [cards_in(heard(client_for(each), path)) for each in (zoe, ann, host, None)]
    assert told == [seen_after([]), set(), set(), set()]


def test_leavers_and_latecomers_upset_no_round():
    host, ann, bob, cyd, late = people("host ann bob cyd late")
    event = hosted(host, ann, bob, cyd)
    press(host, event, "next")
    press(bob, event, "leave")
    press(host, event, "remove", number=3)
    press(late, event, "join")
    assert state(event)["status"] == "counting"
    assert press(cyd, event, "join").status_code == 403
    let_pass(latest(event).race, 6)
    assert state(event, late)["game"] is None
    advance(event, ann, 1, "resign")
    assert table(event) == [(1, "ann", [1]), (2, "late", [0])]
    press(bob, event, "join")
    assert sorted(start_round(event).seats.values_list("number", flat=True)) == [1, 2, 4]


def test_the_players_go_on_without_a_host_who_has_vanished():
    host, ann, stranger = people("host ann stranger")
    event = hosted(host, ann)
    start_round(event)
    advance(event, ann, 1, "resign")
    assert press(ann, event, "next").status_code == 403
    long_ago = timezone.now() - timedelta(minutes=limits.HOST_AWAY_MINUTES)
    event.rounds.update(closed_at=long_ago)
    Event.objects.update(host_seen_at=long_ago)
    assert [press(it, event, "next").status_code for it in (stranger, ann)] == [403, 302]
    let_pass(latest(event).race, limits.IDLE_EVENT_HOURS * 3600 + 700)
    Event.objects.update(due_at=long_ago)
    do_chores()
    assert Event.objects.get().is_over


def test_a_daily_event_runs_by_the_clock_and_ranks_unfinished_games():
    host, ann, bob, late = people("host ann bob late")
    event = hosted(host, ann, bob, pace="daily", rounds=4)
    assert "Club night" in body(client_for(ann).get("/today/"))
    won = advance(event, ann, None, pace=1)
    assert "Club night" not in body(client_for(ann).get("/today/"))
    press(late, event, "join")
    advance(event, late, 1, "resign")
    unfinished = advance(event, bob, 20)
    assert send(client_for(bob), unfinished, "hint")["code"] == "illegal"
    assert client_for(late).get(f"{won.get_absolute_url()}replay/").status_code == 403
    assert client_for(ann).get(f"{won.get_absolute_url()}review/").status_code == 200
    assert client_for(ann).get(f"/challenges/{latest(event).challenge.code}/").status_code == 404

    let_days_pass(event, 2)
    assert send(client_for(bob), unfinished, "draw")["code"] == "finished"
    do_chores()
    assert latest(event).number == 3
    assert table(event) == [(1, "ann", [6, 0]), (2, "bob", [2, 0]), (3, "late", [1, 0])]
    assert not Game.objects.get(pk=unfinished.pk).is_practice
    assert policy.day_of(event.rounds.get(number=1).closed_at) == policy.today() - timedelta(2)
    let_days_pass(event, 5)
    assert (state(event)["status"], table(event)[0]) == ("over", (1, "ann", [6, 0, 0, 0]))


def test_points_follow_a_sign_in_a_strike_a_ban_and_a_deletion():
    host, ann, bob, cyd = people("host ann bob cyd")
    staff, visitor = account(is_staff=True), guest()
    event = hosted(host, ann, bob, cyd, visitor)
    start_round(event)
    won = advance(event, ann, None)
    for player, moves in ((visitor, 30), (bob, 20), (cyd, 1)):
        advance(event, player, moves)
    adopt_guest(guest_id=visitor.pk, player_id=(dan := account("dan")).pk)
    assert state(event, dan)["game"]
    press(host, event, "end")
    assert table(event) == [(1, "ann", [7]), (2, "dan", [3]), (3, "bob", [2]), (4, "cyd", [1])]
    moderation.judge(moderator=staff, games=[won], standing=Standing.STRUCK)
    moderation.set_banned(moderator=staff, player=cyd, banned=True)
    delete_player(player_id=bob.pk)
    set_hidden(player_id=dan.pk, hidden=True)
    assert table(event) == [(1, "Player 4", [3]), (2, "Player 2", [2]), (3, "ann", [0])]

    (saved,) = json.loads(body(client_for(dan).get("/accounts/games.json")))["events"]
    assert (saved["title"], saved["rounds"][0]["points"]) == ("Club night", 3)
    press(host, event, "finish")
    assert cleanup.drop_deserted_events() == 0
    for player in (host, ann, cyd, dan):
        delete_player(player_id=player.pk)
    assert (cleanup.drop_deserted_events(), cleanup.drop_deserted()) == (1, 1)
    assert not Score.objects.exists() and not Race.objects.exists()


def test_a_guest_who_signs_in_to_an_entrant_is_one_entrant():
    host, ann, visitor = account(), account("ann"), guest()
    event = hosted(host, ann, visitor)
    start_round(event)
    advance(event, visitor, 1)
    press(host, event, "end")
    adopt_guest(guest_id=visitor.pk, player_id=ann.pk)
    assert table(event) == [(1, "ann", [1])]


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("fr", ";")])
def test_the_csv_suits_the_readers_spreadsheet_and_runs_no_formula(language, separator):
    event = hosted(account())
    press(visitor := guest(), event, "join", nickname='=1;+"é",2')
    start_round(event)
    advance(event, visitor, 1, "resign")
    reader = Client(headers={"Accept-Language": language})
    lines = ['"place"|"name"|"points"|"round 1"|"wins"|"guest"', '1|"\'=1;+""é"",2"|1|1|0|1', ""]
    expected = "\ufeff" + "\r\n".join(lines).replace("|", separator)
    assert body(reader.get(f"{event.get_absolute_url()}results.csv")) == expected


def test_limits_and_bad_forms(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "ENTRANTS_AN_EVENT", 2)
    monkeypatch.setattr(limits, "EVENTS_A_HOST", 1)
    host, good = account(), {"title": "Night", "rounds": 3}
    bad = [{"rounds": 21}, {"title": "x" * 61}, {"title": "\u200b"}, {"level": "unwinnable"}]
    for fields in [*bad, {"pace": "hourly"}, {"kind": "pegs"}, {"minutes": 61}]:
        assert client_for(host).post("/events/", good | fields).status_code == 400
    assert client_for(guest()).post("/events/", good).status_code == 403
    event = hosted(host)
    assert client_for(host).post("/events/", good).status_code == 429
    assert "Nobody has joined" in body(press(host, event, "next"))
    assert [press(account(), event, "join").status_code for _ in range(3)] == [302, 302, 403]
