"""Winnable deals, solved ahead so that nobody waits for one."""

from random import SystemRandom

from django.db.models import Count, QuerySet

from engine.contract import Budget, Verdict
from engine.registry import rules_for
from engine.selfplay import follow_hints
from games.kinds.base import Variant
from games.models import Deal
from games.refusals import RequestError
from games.solving import POOL

SPARES_A_LEVEL = 20
SECONDS_A_SHUFFLE = 0.25
SEARCH_SECONDS = 2.0


def shuffled(variant: Variant) -> Deal:
    assert variant.shuffle is not None
    return Deal(kind=variant.kind, mode=variant.id, setup=variant.shuffle(SystemRandom()))


def take(variant: Variant, level: str = "") -> Deal | None:
    """A spare if there is one, else a fresh search. None if the solver can't find one just now."""
    for spare in _spares(variant).filter(level=level).order_by("pk")[:5]:
        if Deal.objects.filter(pk=spare.pk, spare=True).update(spare=False):
            spare.spare = False
            return spare
    try:
        deal = _search(variant, {level})
    except RequestError:
        return None
    if deal:
        deal.save()
    return deal


def put_back(deal: Deal) -> None:
    Deal.objects.filter(pk=deal.pk, sealed_until=None).update(spare=True)


def lacking(variant: Variant) -> set[str]:
    """The levels that the variant is shortest of, or none once its stock is full."""
    counts = dict(_spares(variant).values_list("level").annotate(Count("pk")))
    # Those of any level are kept apart and ungraded, so that they are a fair sample.
    stock = {level: counts.get(level, 0) for level in ("", *variant.levels)}
    fewest = min(stock.values())
    return {level for level, count in stock.items() if count == fewest < SPARES_A_LEVEL}


def restock(variant: Variant) -> bool:
    """Adds one spare of a level that the variant lacks. Returns whether it did."""
    deal = _search(variant, levels) if (levels := lacking(variant)) else None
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


def _search(variant: Variant, levels: set[str]) -> Deal | None:
    rules = rules_for(variant.kind, variant.revision)

    def search(budget: Budget) -> Deal | None:
        solver = rules.solver()
        while not budget.spent():
            deal = shuffled(variant)
            state = rules.start(deal.setup)
            if solver.solve(state, budget.share(SECONDS_A_SHUFFLE)).verdict != Verdict.SOLVABLE:
                continue
            if "" not in levels and solver.grade:
                deal.level = solver.grade(state) or ""
            if deal.level in levels:
                deal.known_winnable = True
                return deal
        return None

    return POOL.submit(search, kind=variant.kind, seconds=SEARCH_SECONDS, owner=None).wait()
