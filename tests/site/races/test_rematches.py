"""Rematches, and the first link that leads to them."""

import pytest

from games import limits
from games.models import Race, Strength
from games.races.services import rooms
from tests.factories import account, client_for, guest
from tests.racing import (
    COUNTDOWN,
    give_up,
    let_pass,
    paired,
    press,
    running,
    state,
    stock_easy_deals,
    win,
)
from tests.site.helpers import body


@pytest.fixture(autouse=True)
def _easy_deals(_database):
    stock_easy_deals()


def test_a_rematch_starts_once_all_are_back_and_keeps_the_score():
    race = running(ann := account("ann"), bob := guest(), bots=[Strength.EASY])
    assert "the last one is over" in press(ann, race, "rematch")
    for wins in (1, 2):
        win(race, bob)
        give_up(race, ann)
        press(ann, race, "rematch")
        assert state(race, bob)["rematch"] == {"waiting": ["ann"]}
        press(bob, race, "rematch")
        race = let_pass(Race.objects.get(previous=race), COUNTDOWN)
        assert state(race)["status"] == "running"
        score = {seat["name"]: seat["wins"] for seat in state(race)["seats"]}
        assert score == {"ann": 0, "Beginner bot": 0, "Player 3": wins}


def test_a_rematch_by_its_link_and_for_a_latecomer():
    race = running(*(players := [account() for _ in range(3)]))
    rooms.leave(race_id=race.pk, player=players[2])
    for player in players[:2]:
        give_up(race, player)
    press(players[0], race, "rematch")
    press(players[1], rematch := Race.objects.get(previous=race), "join")
    assert state(rematch)["status"] == "counting"
    late = client_for(players[2]).post(f"{race.get_absolute_url()}rematch/")
    assert late.url == rematch.get_absolute_url()


def test_the_first_link_leads_whoever_missed_a_rematch_or_came_late_into_the_next():
    ann, bob, cat, late = (account(name) for name in ("ann", "bob", "cat", "late"))
    first = running(ann, bob, cat, bots=[Strength.EASY])
    link = first.get_absolute_url()
    win(first, cat)
    for player in (ann, bob):
        give_up(first, player)
    for player in (ann, bob):
        press(player, first, "rematch")
    second = Race.objects.get(previous=first)
    assert client_for(late).get(link).url == second.get_absolute_url()
    assert "cat won the race" in body(client_for(late).get(first.results_url))
    press(ann, second, "start")
    let_pass(second, COUNTDOWN)

    assert "Join the next race" in body(client_for(cat).get(link, follow=True))
    assert press(cat, second, "rematch") is None
    third = Race.objects.get(previous=second)
    assert "the last one is over" in press(cat, third, "start")
    assert "the last one is over" in press(ann, third, "join")
    assert client_for(late).get(link).url == second.get_absolute_url()
    # Whoever has a seat in the next race must not be left watching when it starts.
    for path in (link, second.get_absolute_url()):
        assert client_for(cat).get(path).url == third.get_absolute_url()
    win(second, ann)
    give_up(second, bob)
    assert client_for(late).get(link).url == third.get_absolute_url()
    for player in (late, ann, bob):
        assert press(player, first, "rematch") is None
    assert state(third)["status"] == "counting"
    wins = {seat["name"]: seat["wins"] for seat in state(third)["seats"]}
    assert wins == {"ann": 1, "Beginner bot": 0, "bob": 0, "cat": 1, "late": 0}


def test_a_quick_races_public_link_leads_no_stranger_into_its_rematch():
    race = paired(ann := account(), bob := account())
    for player in (ann, bob):
        give_up(race, player)
    press(ann, race, "rematch")
    assert client_for(bob).get(race.get_absolute_url()).status_code == 302
    assert client_for(None).get(race.get_absolute_url()).status_code == 200
    assert "for its players" in press(guest(), race, "rematch")


def test_unanswered_rematches_lock_nobody_out(settings):
    settings.RATE_LIMITS, ann = True, account()
    for _ in range(limits.RACES_A_PLAYER + 1):
        race = paired(ann, rival := guest())
        for player in (ann, rival):
            give_up(race, player)
        assert press(ann, race, "rematch") is None
        let_pass(Race.objects.get(previous=race), rooms.AWAY_AFTER.total_seconds())
