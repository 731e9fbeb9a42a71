"""Picks each day's deal, days ahead, so that it never depends on the solver being free."""

from datetime import date, timedelta

from django.db import IntegrityError, transaction

from engine.text import Text
from games import policy
from games.daily.selectors import level_on
from games.deals import spares
from games.kinds.base import Variant
from games.models import Deal
from games.refusals import Code, RequestError

DAYS_AHEAD = 7


def deal_of(variant: Variant, day: date) -> Deal:
    """That day's deal, picked now if need be. Of two picked at once, the database keeps one."""
    of_the_day = Deal.objects.filter(kind=variant.kind, mode=variant.id, day=day)
    if deal := of_the_day.first():
        return deal
    deal = spares.take(variant, level_on(variant, day))
    if deal is None:
        # A stand-in would be everyone's deal for good.
        raise RequestError(
            Code.BUSY, Text("That day’s deal is still being picked. Try again in half a minute.")
        )
    deal.day = day
    try:
        with transaction.atomic():
            deal.save()
    except IntegrityError:
        deal.day = None
        spares.put_back(deal)
        return of_the_day.get()
    return deal


def days_to_pick(variant: Variant) -> set[date]:
    if not variant.has_daily:
        return set()
    days = {policy.today() + timedelta(ahead) for ahead in range(DAYS_AHEAD + 1)}
    picked = Deal.objects.filter(kind=variant.kind, mode=variant.id, day__in=days)
    return days - set(picked.values_list("day", flat=True))


def pick_ahead(variant: Variant) -> None:
    """Picks the first deal that the coming days lack."""
    if missing := days_to_pick(variant):
        deal_of(variant, min(missing))
