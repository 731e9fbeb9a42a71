"""Wins that are too fast, reports, and what both do to a player's records."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Report
from tests.factories import (
    LATIN_CROSS,
    account,
    client_for,
    klondike_game,
    peg_game,
    play,
    won_game,
)
from tests.positions import easy_deal
from tests.site.helpers import body


@pytest.fixture
def staff(settings):
    settings.RATE_LIMITS = True
    return client_for(account(is_staff=True))


def judge(staff, action, game, where="heldwin"):
    staff.post(f"/admin/games/{where}/", {"action": action, "_selected_action": game.pk})


def queue(staff):
    return set(staff.get("/admin/games/heldwin/").context["cl"].result_list)


def report(client, game, reason=""):
    return client.post(f"{game.get_absolute_url()}report/", {"reason": reason})


@pytest.mark.parametrize("before", [1, 10, -1])
@pytest.mark.parametrize(("pace", "standing"), [(0.11, "held"), (0.14, "good")])
def test_the_pace_leaves_out_the_longest_pause(staff, before, pace, standing):
    (setup, moves), start = easy_deal(), timezone.now() - timedelta(hours=1)
    game = play(klondike_game(account(), setup, now=start), *moves[:before], start=start, pace=pace)
    game = play(game, *moves[before:], start=start + timedelta(minutes=10), pace=pace)
    assert (game.status, game.standing) == ("won", standing)


def records(name):
    stats = client_for(None).get(f"/players/{name}/").context["sections"][0].shown
    best = stats.totals
    return (
        best.best_seconds,
        best.fewest_moves,
        best.best_score,
        best.best_streak,
        stats.average_seconds,
    )


def test_a_win_sets_no_record_while_it_is_held_or_struck(staff):
    nothing = (None, None, 0, 0, None)
    game = won_game(account("quick"), pace=0.01)
    assert (records("quick"), game.records) == (nothing, [])
    judge(staff, "clear", game)
    seconds = game.playing_seconds
    assert records("quick") == (seconds, game.moves, game.score, 1, seconds)
    judge(staff, "strike", game, where="game")
    assert records("quick") == nothing
    honest = won_game(game.player)
    seconds = honest.playing_seconds
    assert (records("quick"), honest.records) == (
        (seconds, game.moves, game.score, 1, seconds),
        ["first", "wins-1"],
    )


def test_a_struck_peg_win_solves_no_puzzle(staff):
    game = play(peg_game(player := account("ann")), *LATIN_CROSS)
    judge(staff, "strike", game, where="game")
    assert "Puzzles solved: 0 of" in body(client_for(None).get("/players/ann/"))
    assert "Solved in" not in body(client_for(player).get("/pegs/"))


def test_reports_and_held_wins_wait_in_one_queue(staff):
    held, doubted, fair = won_game(account(), pace=0.01), won_game(account()), won_game(account())
    ann, passer_by = client_for(account("ann")), client_for(None)
    assert "Report this game" in body(passer_by.get(f"{fair.get_absolute_url()}replay/"))
    for client, game in ((ann, doubted), (ann, doubted), (passer_by, doubted), (ann, fair)):
        assert "have your report" in body(report(client, game, "<b>A script</b>"))
    assert (queue(staff), Report.objects.count()) == ({held, doubted, fair}, 3)
    assert "by ann · &lt;b&gt;A script" in body(staff.get("/admin/games/heldwin/"))
    assert staff.get(f"/admin/games/heldwin/{fair.pk}/change/").status_code == 200
    assert fair.player.entries.exists()
    judge(staff, "strike", doubted), judge(staff, "clear", fair)
    report(ann, fair)
    assert queue(staff) == {held}
    assert [game.player.entries.filter(game=game).exists() for game in (doubted, fair)] == [
        False,
        True,
    ]


def test_what_cannot_be_reported(staff):
    own = client_for(player := account())
    finished, other = won_game(player), client_for(account())
    assert "Report this game" not in body(own.get(f"{finished.get_absolute_url()}replay/"))
    assert report(own, finished).status_code == 403
    assert report(other, klondike_game(player)).status_code == 403
    assert "at most 300" in body(report(other, finished, "x" * 301))
    assert not Report.objects.exists()
    assert 429 in [report(other, finished).status_code for _ in range(41)]
