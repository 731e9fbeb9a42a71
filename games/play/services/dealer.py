"""Finds the deal for a new game. `start_game` stores the ones that are new."""

from collections.abc import Iterator
from contextlib import contextmanager

from games import policy
from games.daily import services as dailies
from games.deals import numbers, spares
from games.kinds.base import NewGame
from games.models import Deal, Origin, Player
from games.training.services import positions


def deal_for(new: NewGame, player: Player | None = None) -> tuple[Deal, Origin]:
    """The deal and its origin, which is `STAND_IN` if the solver has no winnable deal to give."""
    variant = new.variant
    if new.number:
        return numbers.store(numbers.deal_of(variant, new.number)), new.origin
    if new.setup is not None:
        deal = Deal(kind=variant.kind, mode=variant.id, setup=new.setup)
        deal.known_winnable = new.origin == Origin.PUZZLE
        return deal, new.origin
    if new.origin == Origin.TRAINING:
        return positions.deal_for(new, player), new.origin
    if new.day:
        return dailies.deal_of(variant, new.day), new.origin
    if new.origin == Origin.FIRST and policy.may_have_first_deal(player, variant.kind):
        return spares.first(variant), new.origin
    if new.origin in (Origin.RANDOM, Origin.FIRST):
        return spares.shuffled(variant), Origin.RANDOM
    if found := spares.take(variant, new.level):
        return found, new.origin
    return spares.stand_in(variant), Origin.STAND_IN


@contextmanager
def dealing(new: NewGame, player: Player | None = None) -> Iterator[tuple[Deal, Origin]]:
    """Gives `deal_for`, and puts a solved deal back among the spares if no game starts on it."""
    deal, origin = deal_for(new, player)
    try:
        yield deal, origin
    finally:
        if origin in (Origin.WINNABLE, Origin.LEVEL) and not deal.games.exists():
            spares.put_back(deal)
