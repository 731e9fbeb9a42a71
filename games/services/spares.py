"""Winnable deals, solved ahead so that nobody waits for one."""

from random import SystemRandom

from django.db.models import QuerySet

from engine.contract import Budget, Verdict
from engine.registry import rules_for
from engine.selfplay import follow_hints
from games.kinds.base import Variant
from games.models import Deal
from games.refusals import Refused
from games.solving import POOL

SPARES_A_VARIANT = 20
SECONDS_A_SHUFFLE = 0.25
SEARCH_SECONDS = 2.0


def shuffled(variant: Variant) -> Deal:
    assert variant.shuffle is not None
    return Deal(kind=variant.kind, mode=variant.id, setup=variant.shuffle(SystemRandom()))


def take(variant: Variant) -> Deal | None:
    """A spare if there is one, else a fresh search. None if the solver can't find one just now."""
    for spare in _spares(variant)[:5]:
        if Deal.objects.filter(pk=spare.pk, spare=True).update(spare=False):
            spare.spare = False
            return spare
    try:
        return _search(variant)
    except Refused:
        return None


def restock(variant: Variant) -> bool:
    """Adds one spare if the variant is short of them."""
    deal = _search(variant) if _spares(variant).count() < SPARES_A_VARIANT else None
    if deal:
        deal.spare = True
        deal.save()
    return deal is not None


def stand_in(variant: Variant) -> Deal:
    """On the easy side, but it takes no solver: the baseline wins one shuffle in 3 to 8."""
    rules = rules_for(variant.kind, variant.revision)
    while True:
        deal = shuffled(variant)
        played = follow_hints(rules, rules.start(deal.setup), rules.quick_hint)
        if any(rules.won(state) for _, state in played):
            deal.known_winnable = True
            return deal


def _spares(variant: Variant) -> QuerySet[Deal]:
    return Deal.objects.filter(spare=True, kind=variant.kind, mode=variant.id)


def _search(variant: Variant) -> Deal | None:
    rules = rules_for(variant.kind, variant.revision)

    def search(budget: Budget) -> Deal | None:
        while not budget.spent():
            deal = shuffled(variant)
            answer = rules.solver().solve(rules.start(deal.setup), budget.share(SECONDS_A_SHUFFLE))
            if answer.verdict == Verdict.SOLVABLE:
                deal.known_winnable = True
                return deal
        return None

    return POOL.submit(search, kind=variant.kind, seconds=SEARCH_SECONDS, owner=None).wait()
