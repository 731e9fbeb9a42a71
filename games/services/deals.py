"""Finds the deal for a new game. `start_game` stores the ones that are new."""

from datetime import date

from django.db import IntegrityError, transaction

from engine.contract import Json
from games.kinds.base import NewGame, Variant
from games.models import Deal, Origin
from games.services import spares


def deal_for(new: NewGame) -> tuple[Deal, Origin]:
    if new.setup is not None:
        return _given(new, new.setup), new.origin
    if new.day:
        return daily_deal(new.variant, new.day), new.origin
    if new.origin == Origin.RANDOM:
        return spares.shuffled(new.variant), new.origin
    return spares.take(new.variant) or spares.stand_in(new.variant), new.origin


def daily_deal(variant: Variant, day: date) -> Deal:
    """The same for everyone: when two processes race to pick it, the database keeps one."""
    of_the_day = Deal.objects.filter(kind=variant.kind, mode=variant.id, day=day)
    if deal := of_the_day.first():
        return deal
    deal = spares.take(variant) or spares.stand_in(variant)
    deal.day = day
    try:
        with transaction.atomic():
            deal.save()
    except IntegrityError:
        return of_the_day.get()
    return deal


def _given(new: NewGame, setup: Json) -> Deal:
    is_puzzle = new.origin == Origin.PUZZLE
    return Deal(kind=new.variant.kind, mode=new.variant.id, setup=setup, known_winnable=is_puzzle)
