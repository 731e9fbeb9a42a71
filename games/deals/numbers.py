"""Numbered deals. A number is stored only once somebody plays it."""

from contextlib import suppress

from games import limits
from games.deals import levels, pars
from games.kinds import KINDS
from games.kinds.base import Variant
from games.models import Deal
from games.refusals import RequestError
from games.solving import Owner


def deal_of(variant: Variant, number: int) -> Deal:
    """The stored deal of a number, or else one that isn't saved."""
    assert variant.numbered is not None
    stored = Deal.objects.filter(mode=variant.id, number=number).first()
    setup = variant.numbered(number)
    return stored or Deal(kind=variant.kind, mode=variant.id, number=number, setup=setup)


def store(deal: Deal) -> Deal:
    if deal.pk:
        return deal
    fields = {"kind": deal.kind, "setup": deal.setup}
    return Deal.objects.get_or_create(mode=deal.mode, number=deal.number, defaults=fields)[0]


def survey(deal: Deal, owner: Owner) -> None:
    """Sets the deal's level and par, unless the solver is busy or the address has asked a lot."""
    if deal.level and not pars.is_wanted(deal):
        return
    with suppress(RequestError):
        limits.NUMBERS_SOLVED.spend(owner.address)
        levels.grade(deal, owner, seconds=KINDS[deal.kind].budgets.verdict)
        if deal.level:
            pars.search(deal, owner)
