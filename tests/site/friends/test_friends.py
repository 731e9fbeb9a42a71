"""The people one has played, and the challenges that reach them."""

import json
from importlib import import_module

import pytest
from django.apps import apps

from games import limits
from games.accounts.services import players
from games.models import Challenge, Friend, Race, Standing
from games.moderation.services import moderation
from games.races.services import rooms
from tests.factories import account, client_for, guest, play
from tests.positions import easy_deal
from tests.racing import COUNTDOWN, give_up, let_pass, paired, room, running, stock_easy_deals, win
from tests.site.helpers import body, start

AS_SCRIPT = {"Accept": "application/json"}


@pytest.fixture(autouse=True)
def _easy_deals(_database):
    stock_easy_deals()


def beat(winner, loser, begin=running):
    win(race := begin(winner, loser), winner)
    give_up(race, loser)
    return race


def scores(player):
    rows = json.loads(body(client_for(player).get("/accounts/games.json")))["friends"]
    return {row["name"]: (row["ahead"], row["behind"], row["level"]) for row in rows}


def send(player, **fields):
    """The challenge, or the reason why there is none."""
    reply = client_for(player).post("/challenges/", fields, headers=AS_SCRIPT).json()
    return reply.get("error") or Challenge.objects.get(code=reply["url"].split("/")[2])


def attempt(player, challenge, *actions):
    return play(start(client_for(player), challenge=challenge.code), *actions, pace=1.0)


def today(player):
    return [row.title for row in client_for(player).get("/today/").context["waiting"]]


def test_a_guest_met_in_a_race_is_challenged_again_and_the_score_follows_them_to_an_account():
    race = room(ann := account("ann"))
    rooms.join(race_id=race.pk, player=(zoe := guest()), nickname="<b>Zoë")
    rooms.start(race_id=race.pk, player=ann, owner=None)
    win(let_pass(race, COUNTDOWN), ann)
    give_up(race, zoe)
    page = body(client_for(ann).get("/races/"))
    assert "&lt;b&gt;Zoë (guest)" in page and "1 – 0" in page

    challenge = send(ann, friend=ann.friends.get().pk)
    assert send(ann, friend=ann.friends.get().pk) == challenge
    assert today(zoe) == ["A challenge from ann"]
    attempt(ann, challenge, "draw", "resign")
    game = attempt(zoe, challenge, *easy_deal()[1])
    assert today(zoe) == [] and scores(ann) == {"<b>Zoë (guest)": (1, 1, 0)}
    for standing, behind in ((Standing.STRUCK, 0), (Standing.GOOD, 1)):
        moderation.judge(moderator=account(is_staff=True), games=[game], standing=standing)
        assert ann.friends.get().behind == behind
    assert send(ann, answers=challenge.code).addressee == zoe

    beat(ann, heir := account("zoe"))
    players.adopt_guest(guest_id=zoe.pk, player_id=heir.pk)
    assert (scores(ann), scores(heir)) == ({"zoe": (2, 1, 0)}, {"ann": (1, 2, 0)})
    assert today(heir) == ["A challenge from ann"]
    page = body(client_for(ann).get("/players/zoe/"))
    assert "Ahead 2, behind 1, level 0" in page and "Challenge again" in page
    players.delete_player(player_id=heir.pk)
    assert not Friend.objects.exists()


def test_hidden_players_and_guests_are_neither_named_nor_reached_by_strangers():
    ann, shy = account("ann"), account("shy", is_hidden=True)
    for private in (shy, guest()):
        beat(ann, private, paired)
    assert (scores(ann), scores(shy)) == ({}, {"ann": (0, 1, 0)})
    assert send(ann, to="shy") == send(ann, to="nobody") == send(ann, friend=shy.friends.get().pk)
    beat(ann, shy)
    assert "shy" not in body(client_for(ann).get("/races/"))
    challenge = send(ann, friend=ann.friends.get().pk)
    assert "Sent to Player 2" in body(client_for(ann).get(challenge.get_absolute_url()))
    send(shy, to="ann")
    assert "A challenge from Player 2" in today(ann)

    moderation.set_banned(moderator=account(is_staff=True), player=shy, banned=True)
    assert (scores(ann), today(ann)) == ({}, ["Your challenge"])


def test_a_player_declines_one_challenge_or_all():
    ann, bob, cat = account("ann"), account("bob"), account()
    declined = send(bob, to="ann")
    send(cat, to="ann")
    client_for(ann).post(f"{declined.get_absolute_url()}decline/")
    assert len(today(ann)) == 1
    assert "declined your last" in send(bob, to="ann")
    client_for(ann).post("/challenges/take/", {"take": "none"})
    assert today(ann) == []
    assert "takes no challenges" in send(guest(), to="ann")
    assert "Send a challenge" not in body(client_for(bob).get("/players/ann/"))
    client_for(ann).post("/challenges/take/", {"take": "all"})
    assert send(guest(), to="ann").addressee == ann
    assert "takes no challenges" in send(ann, to="ann")


def test_strangers_can_neither_flood_today_nor_keep_a_friend_out(settings):
    beat(ann := account("ann"), bob := account())
    settings.RATE_LIMITS = True
    for _ in range(limits.CHALLENGES_WAITING_FOR_STRANGERS):
        send(guest(), to="ann")
    assert "enough challenges waiting" in send(guest(), to="ann")
    assert send(bob, to="ann").addressee == ann


def test_the_upgrade_counts_earlier_races_and_challenges_as_they_are_counted_now():
    ann, bob = account("ann"), account()
    first = beat(ann, bob)
    beat(guest(), ann, paired)
    client_for(ann).post(f"{first.get_absolute_url()}rematch/")
    challenge = send(bob, to="ann")
    for player, moves in ((ann, ["draw"]), (bob, ["draw"]), (guest(), easy_deal()[1][:10])):
        attempt(player, challenge, *moves, "resign")

    def stored():
        fields = ("player", "other", "ahead", "behind", "level", "number", "mode", "met_at")
        return (
            sorted(Friend.objects.values_list(*fields)),
            Challenge.objects.get().counted,
            Race.objects.get(previous=first).series,
        )

    expected = stored()
    assert len(expected[0]) == 7
    Friend.objects.all().delete()
    Challenge.objects.update(counted={})
    Race.objects.update(series=None)
    upgrade = import_module("games.migrations.0031_earlier_friends_and_series")
    upgrade.link_series(apps, None)
    upgrade.count_friends(apps, None)
    assert stored() == expected
