"""The streak, the badges and the milestones, and the page of what waits today."""

import re
from datetime import date, datetime, timedelta
from urllib.parse import unquote
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from engine.pegs.puzzles import PUZZLES
from games import limits, policy
from games.models import Challenge, DailyTotals, Deal, Standing
from games.moderation.services import moderation
from games.stats.selectors import milestones, streaks
from games.stats.selectors.streaks import Dailies
from games.stats.services import totals
from tests.factories import (
    LATIN_CROSS,
    PASSWORD,
    account,
    client_for,
    guest,
    lost_game,
    peg_game,
    play,
    training_game,
    won_game,
)
from tests.positions import TRAINING, easy_deal
from tests.site.challenges.test_challenges import make
from tests.site.helpers import body, start

PARIS = "Europe/Paris"


@pytest.fixture
def set_clock(monkeypatch, settings):
    settings.TIME_ZONE = PARIS

    def to(moment, fold=0):
        local = datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo(PARIS), fold=fold)
        monkeypatch.setattr(timezone, "now", lambda: local.astimezone(ZoneInfo("UTC")))

    return to


def begin(client, draw=1, day=None):
    day, setup = day or policy.today(), easy_deal(draw)[0]
    Deal.objects.get_or_create(kind="klondike", mode=f"draw{draw}", day=day, setup=setup)
    return start(client, variant=f"draw{draw}", deal="daily", day=day)


def win(client, draw=1, day=None):
    return play(begin(client, draw, day), *easy_deal(draw)[1])


def panel(client, game):
    return " ".join(body(client.get(f"{game.get_absolute_url()}result/")).split())


def header(client):
    """The streak in the header, and whether it has its dot."""
    chip = re.search(r'<a class="streak.*?</a>', body(client.get("/about/")), re.DOTALL)[0]
    return int(re.search(r"</span> (\d+)", chip)[1]), "waiting-dot" in chip


@pytest.mark.parametrize("sunday", [date(2027, 3, 28), date(2027, 10, 31)])
def test_a_week_across_midnights_and_a_change_of_clocks(set_clock, sunday):
    """That Sunday has 23 hours in spring, and 25 in autumn."""
    kept = []

    def day(number):
        return sunday + timedelta(number - 6)

    def at(number, time):
        set_clock(f"{day(number)} {time}")

    def state():
        streak, month = Dailies(player).streak, Dailies(player).month_of(sunday)
        kept.append((streak.best, len(month.won), len(milestones.reached(player))))
        return streak.days, streak.best, len(month.won), month.badge

    at(0, "23:59")
    client = client_for(player := account("ann"))
    assert "Milestone reached: Win a game" in panel(client, win(client))
    assert (state(), header(client)) == ((1, 1, 1, None), (1, False))

    at(1, "00:00")  # A loss ends nothing while another deal can be won.
    play(begin(client), "draw", "resign")
    assert (state(), header(client)) == ((1, 1, 1, None), (1, True))
    assert "Daily streak: 2 days" in panel(client, win(client, draw=3))

    at(2, "23:58")  # Finished after midnight, it counts for the badge alone.
    late = play(begin(client), *easy_deal()[1][:-1])
    at(3, "00:01")
    play(late, easy_deal()[1][-1])
    assert (state(), header(client)) == ((0, 2, 3, None), (0, True))

    at(5, "23:59")
    win(client)
    at(6, "00:00")
    assert state() == (1, 2, 4, None)
    at(6, "23:59")
    win(client), win(client, draw=3)
    assert state() == (2, 2, 5, None)
    at(7, "00:00")
    in_month = day(7).month == sunday.month
    third = win(client)
    assert "Milestone reached: Win a daily deal 3 days in a row" in panel(client, third)
    assert state() == (3, 3, 5 + in_month, None)

    assert Dailies(player).month_of(sunday).to_catch_up == day(4)
    assert "Catch up this day" in body(client.get(f"/daily/?day={day(4)}"))
    caught_up = [win(client, day=day(number)) for number in (4, 3, 3)]
    assert all(game.is_practice for game in caught_up)
    assert state() == (3, 3, 7 + in_month, "bronze")
    assert milestones.reached(player) == {"wins-1", "draw3", "streak-3", "badge"}
    assert "Next milestone: Win 10 games (6&nbsp;/&nbsp;10)" in panel(client, caught_up[-1])

    at(9, "00:00")
    assert state() == (0, 3, 7 + in_month, "bronze")
    assert "· Bronze" in body(client_for(None).get("/players/ann/"))
    assert all(list(column) == sorted(column) for column in zip(*kept, strict=True))

    stored = list(DailyTotals.objects.values("streak", "best_streak", "last_won", "months"))
    DailyTotals.objects.all().delete()
    totals.rebuild(player.pk)
    assert list(DailyTotals.objects.values(*stored[0])) == stored

    moderation.judge(
        moderator=account(is_staff=True), games=[caught_up[0], third], standing=Standing.STRUCK
    )
    assert state() == (0, 2, 6, None)


@pytest.mark.parametrize(
    ("days", "badge"),
    [(6, None), (7, "bronze"), (14, "bronze"), (15, "silver"), (28, "silver"), (29, "gold")],
)
def test_a_months_badge(days, badge):
    assert streaks.Month(date(2024, 2, 1), list(range(1, days + 1))).badge == badge


def test_the_dot_goes_when_no_deal_is_left(monkeypatch):
    monkeypatch.setattr(streaks, "daily_variants", lambda: ["draw1", "draw3"])
    client = client_for(account())
    for draw in (1, 3):
        assert "waiting-dot" in body(client.get("/today/"))
        play(begin(client, draw), "resign")
    assert "waiting-dot" not in body(client.get("/today/"))


def test_signing_up_from_a_result_keeps_the_variant_and_the_streak():
    client = client_for(guest())
    result = panel(client, win(client, draw=3))
    link = re.search(r'href="(/accounts/signup/\?next=([^"]+))"', result)
    own_day = f"/daily/?variant=draw3&day={policy.today()}"
    assert unquote(link[2]) == own_day
    assert f'data-shares="{own_day.replace("&", "&amp;")}"' in result
    assert client.post(link[1], {"username": "ann", "password1": PASSWORD}).url == own_day
    start(client, variant="draw1")
    assert client.get("/daily/").context["variant"].id == "draw3"
    assert header(client) == (1, False)


def test_today_lists_the_deals_the_training_and_what_waits():
    client = client_for(ann := account("ann"))
    win(client, draw=3)
    play(training_game(ann), *TRAINING["solution"][:1], "resign")
    bob, hidden = account("bob"), account("shy", is_hidden=True)
    sent = [make(maker, game=lost_game(maker).uuid) for maker in (bob, hidden, bob, bob)]
    Challenge.objects.update(addressee=ann)
    play(start(client, challenge=sent[2].code), "draw", "resign")
    Challenge.objects.filter(pk=sent[3].pk).update(closes_at=timezone.now())
    page = client.get("/today/").context
    assert [(row.title, row.url) for row in page["waiting"]] == [
        ("A challenge from bob", sent[0].get_absolute_url()),
        ("A challenge", sent[1].get_absolute_url()),
    ]
    won = {deal["variant"].id: deal["attempt"] for deal in page["deals"] if deal["attempt"]}
    assert {name: game.status for name, game in won.items()} == {"draw3": "won"}
    assert (len(page["trained"]), len(page["to_train"])) == (1, 2)
    assert "Your challenge has been answered" in body(client_for(bob).get("/today/"))


def test_a_players_own_challenges_hide_none_that_was_sent_to_them():
    ann, bob = account("ann"), account("bob")
    sent = make(bob, game=lost_game(bob).uuid)
    Challenge.objects.update(addressee=ann)
    for _ in range(limits.CHALLENGES_A_PLAYER):
        make(ann, game=lost_game(ann).uuid)
    waiting = client_for(ann).get("/today/").context["waiting"]
    assert [row.url for row in waiting] == [sent.get_absolute_url()]


def test_a_practice_win_is_not_told_to_win_a_game():
    game = won_game(ann := account(), origin="practice")
    assert "Next milestone" not in panel(client_for(ann), game)


def test_a_games_own_milestones_follow_its_results():
    play(peg_game(player := account()), *LATIN_CROSS)
    won_game(player)
    every = milestones.progress_of(player, Dailies(player))
    counts = {each.id: each.count for each in every}
    assert len(counts) == len(every)
    expected = {"wins-10": 2, "kinds-3": 2, "pegs-10": 1, "pegs-par": 0, "draw3": 0}
    assert counts.items() >= expected.items()
    at_par = play(peg_game(player), *PUZZLES["latin-cross"].par.jumps)
    assert "Milestone reached: Solve a peg puzzle at par <" in panel(client_for(player), at_par)


def test_the_header_costs_a_player_one_query_and_a_newcomer_none():
    def queries(client):
        with CaptureQueriesContext(connection) as made:
            client.get("/about/")
        return sum("dailytotals" in query["sql"] for query in made)

    win(client := client_for(account()))
    assert (queries(client), queries(client_for(None))) == (1, 0)
