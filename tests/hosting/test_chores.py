"""A chore that fails steps aside."""

import pytest

from benchmarks.client import Visitor
from benchmarks.server import COMPILE_SECONDS, wait_until
from games.models import Deal, Game
from games.services import housekeeping
from tests.factories import guest, lost_game


@pytest.fixture
def lost_games(db, solvers):
    player = guest()
    return [lost_game(player) for _ in range(2)]


def test_a_chore_that_raises_lets_the_others_by_and_is_logged_once(lost_games, monkeypatch, caplog):
    monkeypatch.setattr(housekeeping, "pick_ahead", lambda variant: False)
    monkeypatch.setattr(housekeeping, "restock", lambda variant: variant.id == "draw1" and 1 / 0)
    assert [housekeeping.do_one_chore() for _ in range(3)] == [True, True, False]
    assert not Game.objects.filter(deal_verdict=Game.VERDICT_PENDING)
    assert caplog.text.count("ZeroDivisionError") == 1


def test_a_deal_that_cannot_be_judged_leaves_the_queue(lost_games, monkeypatch, caplog):
    monkeypatch.setattr(housekeeping, "pick_ahead", lambda variant: False)
    monkeypatch.setattr(housekeeping, "restock", lambda variant: False)
    damaged, sound = lost_games
    Deal.objects.filter(pk=damaged.deal_id).update(setup={})
    assert [housekeeping.do_one_chore() for _ in range(3)] == [True, True, False]
    assert dict(Game.objects.values_list("pk", "deal_verdict")) == {
        damaged.pk: "unknown",
        sound.pk: "solvable",
    }
    assert f"game {damaged.pk} can't be judged" in caplog.text


def test_a_fresh_site_works_ahead_unless_told_not_to(launch, settings, lost_games):
    server = launch({"KLONDIKE_WORK_AHEAD": "on"})
    visitor = Visitor(server.url)
    wait_until(
        lambda: visitor.post("/games/", kind="klondike", deal="training").status == 200,
        "a training position",
        COMPILE_SECONDS,
    )
    settings.WORK_AHEAD = False
    assert [housekeeping.do_one_chore() for _ in range(3)] == [True, True, False]
    assert Deal.objects.count() == len(lost_games)
