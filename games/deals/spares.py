"""Winnable deals, solved ahead so that nobody waits for one."""

import threading
import time
from functools import partial
from random import Random, SystemRandom

from django.db.models import Count, QuerySet

from engine.contract import Budget, Json, Verdict
from engine.registry import rules_for
from engine.selfplay import follow_hints
from engine.text import Text
from games.kinds import KINDS
from games.kinds.base import Variant
from games.models import Deal
from games.refusals import Code, RequestError
from games.solving import POOL, Owner

SPARES_A_LEVEL = 20
KEPT_FOR_ONLINE = SPARES_A_LEVEL // 2
STAND_IN_SHUFFLES = 200
NONE_READY = Text("No winnable deal is ready yet. Try again in a moment.")

_ONE_AT_A_TIME = threading.Lock()
"""A stand-in is made in Python, and each thread that makes one would slow every player's moves."""


def shuffled(variant: Variant) -> Deal:
    assert variant.shuffle is not None
    return Deal(kind=variant.kind, mode=variant.id, setup=variant.shuffle(SystemRandom()))


def first(variant: Variant) -> Deal:
    """A newcomer's deal. It takes no spare, so a whole class can arrive at a new site."""
    assert variant.first_deal is not None
    setup = variant.first_deal(SystemRandom())
    return Deal(kind=variant.kind, mode=variant.id, setup=setup, known_winnable=True)


def take(variant: Variant, level: str = "") -> Deal | None:
    """A spare if there is one, else a fresh search. None if the solver can't find one just now."""
    for spare in _spares(variant).filter(level=level).order_by("pk")[:5]:
        if _claim(spare):
            return spare
    try:
        deal = _search(variant, {level})
    except RequestError:
        return None
    if deal:
        deal.save()
    return deal


def give_away(variant: Variant) -> Json | None:
    """Deletes a spare and returns its setup, unless that would leave the stock low."""
    for spare in _spares(variant).filter(level="").order_by("pk")[KEPT_FOR_ONLINE:]:
        if _claim(spare):
            spare.delete()
            setup: Json = spare.setup
            return setup
    return None


def make(variant: Variant, owner: Owner) -> Deal:
    """An unsaved deal from the visitor's own share of the solver, or else a stand-in."""
    try:
        deal = _search(variant, {""}, owner)
    except RequestError:
        deal = None
    return deal or stand_in(variant)


def put_back(deal: Deal) -> None:
    Deal.objects.filter(pk=deal.pk, sealed_until=None).update(spare=True)


def lacking(variant: Variant) -> set[str]:
    """The levels to search for next, or none once the variant's stock is full.

    A search takes any level that is short, so that a rare one holds up no other.
    """
    counts = dict(_spares(variant).values_list("level").annotate(Count("pk")))
    short = {level for level in ("", *variant.levels) if counts.get(level, 0) < SPARES_A_LEVEL}
    # Those of any level are kept apart and ungraded, so that they are a fair sample.
    ungraded = counts.pop("", 0)
    if "" in short and ungraded <= max(counts.values(), default=0):
        return {""}
    return short - {""} or short


def restock(variant: Variant) -> bool:
    """Adds one spare of a level that the variant lacks. Returns whether it did."""
    deal = _search(variant, levels) if (levels := lacking(variant)) else None
    if deal:
        deal.spare = True
        deal.save()
    return deal is not None


def stand_in(variant: Variant) -> Deal:
    """A winnable deal that is on the easy side, but takes no solver.

    Refuses as busy if it finds none, as in a game that has no quick hints.
    """
    easy_deal = variant.easy_deal or partial(_won_by_quick_hints, variant)
    budget = Budget(KINDS[variant.kind].budgets.search, time.thread_time)
    for _ in range(STAND_IN_SHUFFLES):
        with _ONE_AT_A_TIME:
            setup = easy_deal(SystemRandom())
        if setup:
            return Deal(kind=variant.kind, mode=variant.id, setup=setup, known_winnable=True)
        if budget.spent():
            break
    raise RequestError(Code.BUSY, NONE_READY)


def _won_by_quick_hints(variant: Variant, randomness: Random) -> Json | None:
    assert variant.shuffle is not None
    rules, setup = rules_for(variant.kind, variant.revision), variant.shuffle(randomness)
    played = follow_hints(rules, rules.start(setup), rules.quick_hint)
    return setup if any(rules.won(state) for _, state in played) else None


def _spares(variant: Variant) -> QuerySet[Deal]:
    return Deal.objects.filter(spare=True, kind=variant.kind, mode=variant.id)


def _claim(spare: Deal) -> bool:
    """Takes it out of the stock, unless another request just did."""
    spare.spare = False
    return bool(Deal.objects.filter(pk=spare.pk, spare=True).update(spare=False))


def _search(variant: Variant, levels: set[str], owner: Owner | None = None) -> Deal | None:
    rules, budgets = rules_for(variant.kind, variant.revision), KINDS[variant.kind].budgets

    def search(budget: Budget) -> Deal | None:
        solver = rules.solver()
        while not budget.spent():
            deal = shuffled(variant)
            state = rules.start(deal.setup)
            if solver.decide(state, budget.share(budgets.shuffle)) != Verdict.SOLVABLE:
                continue
            if "" not in levels and solver.grade:
                deal.level = solver.grade(state) or ""
            if deal.level in levels:
                deal.known_winnable = True
                return deal
        return None

    return POOL.submit(search, kind=variant.kind, seconds=budgets.search, owner=owner).wait()
