"""Winnable deals for devices."""

from dataclasses import replace

from engine.contract import Budget, Verdict
from engine.klondike import RULES
from games import limits
from games.deals import spares
from games.kinds import KINDS
from games.models import Deal, Player

DRAW_1 = KINDS["klondike"].by_id["draw1"]


def ask(client, variant="draw1", **fields):
    return client.post("/games/import/deals/", {"variant": variant, **fields})


def stock():
    deals = [spares.shuffled(DRAW_1) for _ in range(spares.SPARES_A_LEVEL)]
    for deal in deals:
        deal.spare = True
        deal.save()
    return [deal.setup for deal in deals]


def test_devices_leave_half_the_stock_and_the_site_forgets_what_they_take(client, solvers):
    stocked = stock()
    replies = [ask(client).json()["deals"] for _ in range(5)]
    assert [len(deals) for deals in replies] == [3, 3, 3, 1, 1]
    *taken, searched = (setup for deals in replies for setup in deals)
    assert [deal.setup for deal in Deal.objects.order_by("pk")] + taken == stocked
    assert RULES.solver().decide(RULES.start(searched), Budget(1, lambda: 0)) == Verdict.SOLVABLE
    assert not Player.objects.exists()


def test_past_its_limit_an_address_gets_deals_that_cost_nothing(client, settings, monkeypatch):
    monkeypatch.setattr(limits, "OFFLINE_DEALS", replace(limits.OFFLINE_DEALS, seconds=10**9))
    settings.RATE_LIMITS = True
    stock()
    given = ask(client, count=2).json()["deals"]
    limits.OFFLINE_DEALS.add("127.0.0.1", limits.OFFLINE_DEALS.most)
    assert ask(client).json()["deals"] in (given, given[::-1])
    assert ask(client, "spider4").status_code == 429
    assert Deal.objects.count() == spares.SPARES_A_LEVEL - 2


def test_only_a_variant_with_winnable_deals_has_them(client):
    refused = ask(client, "vegas1"), ask(client, "latin-cross"), ask(client, count=4)
    assert [response.status_code for response in refused] == [400] * 3
