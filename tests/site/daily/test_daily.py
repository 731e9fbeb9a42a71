"""The daily deal: who may play it, how it ranks, and what happens at midnight."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games import policy
from games.accounts.services import players
from games.models import Deal, Game, Origin, Standing
from games.moderation.services import moderation
from games.play.services.start import start_game
from tests.factories import PASSWORD, account, client_for, guest, play
from tests.positions import easy_deal
from tests.site.helpers import body, send, start

DAILY = {"kind": "klondike", "draw": 1, "deal": "daily"}
MOVES = easy_deal()[1]


@pytest.fixture
def deal():
    today = policy.today()
    return Deal.objects.create(kind="klondike", mode="draw1", setup=easy_deal()[0], day=today)


@pytest.fixture
def move_clock(monkeypatch):
    now = timezone.now()
    return lambda days: monkeypatch.setattr(timezone, "now", lambda: now + timedelta(days))


def attempt(player, deal, *actions):
    return play(start_game(player_id=player.pk, deal=deal, origin=Origin.DAILY), *actions, pace=0)


def names_on_board(query=""):
    rows = client_for(None).get(f"/daily/?{query}").context["standings"].rows
    return [row.entry.player.username for row in rows]


def test_one_deal_for_all_one_attempt_each_then_practice(solvers):
    ann, bob = client_for(account()), client_for(account())
    first = start(ann, **DAILY)
    assert (first.origin, first.deal.day) == ("daily", policy.today())
    assert start(ann, **DAILY) == first
    assert start(bob, **DAILY).deal == first.deal != start(bob, **DAILY | {"draw": 3}).deal
    play(first, "draw", "resign")
    for again in (DAILY, DAILY | {"day": policy.today()}, {"again": first.uuid}):
        retry = start(ann, **again)
        assert (retry.origin, retry.deal) == ("practice", first.deal)
        assert "had your attempt" in body(ann.get(retry.get_absolute_url()))
        url = play(retry, "draw", "resign").get_absolute_url()
        assert [c.get(f"{url}export.json").status_code for c in (ann, bob)] == [403, 403]


def test_a_guest_plays_today_and_ranks_on_signing_up(deal):
    attempt(account("bob"), deal, "draw", "resign")
    client = client_for(guest())
    play(start(client, **DAILY), *MOVES)
    assert names_on_board() == ["bob"]
    assert "This would be No. 1 of 2" in body(client.get("/daily/"))
    client.post("/accounts/signup/", {"username": "ann", "password1": PASSWORD})
    assert names_on_board() == ["ann", "bob"]
    assert "No. 1 of 2" in body(client.get("/daily/"))


@pytest.mark.parametrize(
    ("own_actions", "keeper"), [(["draw"], "account"), (["resign"], "account"), ([], "guest")]
)
def test_signing_in_keeps_one_attempt_and_ends_neither(deal, own_actions, keeper):
    games = {"account": attempt(account(), deal, *own_actions)}
    games["guest"] = attempt(guest(), deal, "draw")
    players.adopt_guest(guest_id=games["guest"].player_id, player_id=games["account"].player_id)
    for name, game in games.items():
        stored = Game.objects.get(pk=game.pk)
        assert (stored.status, stored.is_practice) == (game.status, name != keeper)


def test_on_signing_in_the_attempt_that_finished_first_is_the_one_on_the_board(deal):
    scouting = attempt(guest(), deal, "draw", "resign")
    win = attempt(account("ann"), deal, *MOVES)
    players.adopt_guest(guest_id=scouting.player_id, player_id=win.player_id)
    rows = client_for(None).get("/daily/").context["standings"].rows
    assert [row.entry.game for row in rows] == [scouting]


def test_losses_rank_by_progress_and_earn_no_medal(deal):
    quitter = attempt(account("quitter"), deal, "draw", "resign")
    attempt(account("helped"), deal, "draw", "undo", *MOVES[:-1], "resign")
    attempt(account("fighter"), deal, *MOVES[:-1], "resign")
    attempt(account("winner"), deal, "draw", "undo", *MOVES)
    assert names_on_board() == ["winner", "fighter", "quitter", "helped"]
    client = client_for(quitter.player)
    assert f"{quitter.get_absolute_url()}review/" in body(client.get("/daily/"))
    assert re.findall(r'data-rank="(\d)"', body(client.get("/daily/"))) == ["1"]
    result = body(client.get(f"{quitter.get_absolute_url()}result/"))
    assert ("No. 3 of 4" in result, "#cup" in result) == (True, False)


def test_an_attempt_left_open_past_midnight_is_practice(deal, move_clock):
    game = attempt(player := account("ann"), deal, *MOVES[:-1])
    assert send(client := client_for(player), game, "look")["practice"] is False
    move_clock(1)
    assert send(client, game, "look").items() >= {"practice": True, "seconds_left": 0}.items()
    for page in (game.get_absolute_url(), "/daily/"):
        assert "Its day is over, so it is practice" in body(client.get(page))
    assert "so it became practice" in body(client.get(f"/daily/?day={deal.day}"))
    assert start(client, **DAILY, day=deal.day) == game
    game = play(game, MOVES[-1])
    totals = player.totals.get()
    assert (totals.won, totals.practice_won, player.entries.count()) == (0, 1, 0)
    assert client.get(f"{game.get_absolute_url()}export.json").json()["result"]["practice"]


def test_a_page_loaded_yesterday_starts_practice_and_says_so(deal, move_clock):
    client = client_for(account())
    move_clock(1)
    game = start(client, **DAILY, day=deal.day)
    assert game.is_practice
    for page in (game.get_absolute_url(), "/daily/"):
        assert "Its day is over, so it is practice" in body(client.get(page))


def test_downloads_give_todays_result_and_its_cards_after_midnight(deal, move_clock):
    game = attempt(account(), deal, *MOVES[:5], "resign")
    client = client_for(game.player)
    (entry,) = json.loads(text := body(client.get("/accounts/games.json")))["games"]
    assert (entry["result"]["moves"], entry["setup"], entry["steps"]) == (5, None, [])
    assert "follow at midnight" in text
    assert str(game.uuid) in body(client.get("/accounts/games.csv"))
    move_clock(1)
    (entry,) = json.loads(body(client.get("/accounts/games.json")))["games"]
    assert entry["setup"]["stock"] == deal.setup["stock"]


def test_a_hidden_player_is_told_why_they_are_not_listed(deal):
    game = attempt(account(is_hidden=True), deal, "draw", "resign")
    page = body(client_for(game.player).get("/daily/"))
    assert "so you are not listed here" in page
    assert "This would be No. 1 of 1" in page


def test_a_struck_win_shows_no_record(deal):
    game = attempt(account(), deal, *MOVES)
    client, panel = client_for(game.player), f"{game.get_absolute_url()}result/"
    assert "Your first win" in body(client.get(panel))
    moderation.judge(moderator=account(is_staff=True), games=[game], standing=Standing.STRUCK)
    assert "Your first win" not in body(client.get(panel))


@pytest.mark.parametrize(
    ("standing", "why"),
    [(Standing.HELD, "Staff will look at the replay"), (Standing.STRUCK, "Staff have struck")],
)
def test_a_win_in_doubt_counts_for_no_streak_or_badge_until_cleared(deal, settings, standing, why):
    settings.RATE_LIMITS, staff = True, account(is_staff=True)
    game = attempt(account(), deal, *MOVES)
    client = client_for(game.player)
    if standing == Standing.STRUCK:
        moderation.judge(moderator=staff, games=[game], standing=standing)

    def figures():
        page = client.get("/daily/")
        streak, won = page.context["own_streak"], len(page.context["month"].won)
        return (streak.days, streak.best), won, 'class="won"' in body(page)

    assert figures() == ((0, 0), 0, False)
    for url in ("/daily/", f"{game.get_absolute_url()}result/"):
        page = body(client.get(url))
        assert why in page and "neither your streak nor the month’s badge" in page
    moderation.judge(moderator=staff, games=[game], standing=Standing.GOOD)
    assert figures() == ((1, 1), 1, True)
    assert why not in body(client.get("/daily/"))
