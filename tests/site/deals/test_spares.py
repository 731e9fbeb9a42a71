"""The stock of winnable deals, and what stands in for one."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from games.deals import spares
from games.kinds import KINDS
from games.kinds.solving import Budgets
from games.models import Deal, Game, Task
from games.ops import housekeeping
from games.solving import POOL
from tests.site.helpers import body


def test_with_no_solver_and_no_quick_hints_a_winnable_deal_is_refused_as_busy(toy, client):
    POOL.warm_kinds.discard(toy.id)
    refused = client.post("/games/", {"kind": toy.id, "deal": "winnable"})
    assert (refused.status_code, Game.objects.count()) == (429, 0)
    assert "No winnable deal is ready yet" in body(refused)


@pytest.mark.parametrize("rare", [(), ("unheard of",)])
def test_a_level_that_never_turns_up_holds_up_no_other(toy, monkeypatch, rare):
    monkeypatch.setattr(spares, "SPARES_A_LEVEL", 2)
    monkeypatch.setitem(KINDS, toy.id, replace(toy, budgets=Budgets(search=60)))
    variant = replace(toy.variants[0], levels=("easy", "medium", *rare))
    assert all(spares.restock(variant) for _ in range(6))
    levels = sorted(Deal.objects.values_list("level", flat=True))
    assert levels == ["", "", "easy", "easy", "medium", "medium"]
    assert spares.lacking(variant) == set(rare)


def test_a_search_has_the_time_that_its_game_declares(toy, monkeypatch):
    assert spares.take(toy.variants[0]).known_winnable
    monkeypatch.setitem(KINDS, toy.id, replace(toy, budgets=Budgets(search=0)))
    assert spares.take(toy.variants[0]) is None


def test_a_slow_search_rests_and_a_quick_one_does_not(toy, monkeypatch):
    name = f"{toy.id} {toy.variants[0].id}"
    stock = housekeeping.WORK_AHEAD[Task.STOCK]
    monkeypatch.setattr(housekeeping, "SLOW_SEARCH", timedelta.max)
    assert stock(name) is None
    monkeypatch.setattr(housekeeping, "SLOW_SEARCH", timedelta(0))
    began = timezone.now()
    assert stock(name) > began
    assert Deal.objects.filter(spare=True).count() == 2
