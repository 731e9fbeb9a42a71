"""Winnable deals for devices. The site forgets each one, so it is never dealt for a rank."""

from contextlib import suppress
from random import SystemRandom

from django.core.cache import cache

from engine.contract import Json
from games import limits
from games.deals import spares
from games.kinds.base import Variant
from games.refusals import Code, RequestError
from games.solving import Owner

REMEMBERED = 30
"""Of each variant. Offline games are practice, so devices may as well share a deal."""


def hand_out(variant: Variant, count: int, owner: Owner) -> list[Json]:
    """From one to `count` setups: fresh if there are any, or else ones that others were given."""
    key = f"offline-deals:{variant.id}"
    fresh = _fresh(variant, count, owner)
    given: list[Json] = cache.get(key, [])
    if fresh:
        cache.set(key, [*given, *fresh][-REMEMBERED:], None)
    elif not given:
        raise RequestError(Code.BUSY, spares.NONE_READY)
    return fresh or SystemRandom().sample(given, min(count, len(given)))


def _fresh(variant: Variant, count: int, owner: Owner) -> list[Json]:
    """Spares that online players can do without. With none, one deal is made for the visitor."""
    setups: list[Json] = []
    with suppress(RequestError):
        while len(setups) < count:
            limits.OFFLINE_DEALS.spend(owner.address)
            if not (setup := spares.give_away(variant)):
                return setups or [spares.make(variant, owner).setup]
            setups.append(setup)
    return setups
