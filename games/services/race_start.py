"""Deals a race, and sets its countdown going."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random

from games import push
from games.kinds.base import NewGame, Variant
from games.models import Deal, Origin, Race, Seat
from games.selectors.races import RaceState, rules_of
from games.services import bots, deals, ratings, store
from games.services.start import create_game
from games.solving import Owner

COUNTDOWN = timedelta(seconds=5)


@dataclass
class Preparation:
    """What takes the solver, and so is made before any lock is taken."""

    deal: Deal
    is_stand_in: bool
    scripts: dict[int, bots.Script] = field(default_factory=dict)


@contextmanager
def preparing(variant: Variant) -> Iterator[Preparation]:
    with deals.dealing(NewGame(variant, Origin.WINNABLE)) as (deal, origin):
        yield Preparation(deal, is_stand_in=origin == Origin.STAND_IN)


def script_bots(prepared: Preparation, state: RaceState, owner: Owner | None) -> None:
    for seat in (racer.seat for racer in state.racers if racer.seat.bot):
        prepared.scripts[seat.pk] = bots.script_for(
            rules_of(state.race), prepared.deal.setup, seat.bot, Random(), owner
        )


def begin(race: Race, seats: list[Seat], prepared: Preparation, now: datetime) -> None:
    """The caller holds the race's lock. Any other seat is given up."""
    deal = prepared.deal
    for player_id in sorted(seat.player_id for seat in seats if seat.player_id):
        store.lock_player(player_id)
    # Read again, as one of them may just have signed in or deleted their account.
    seats = list(race.seats.filter(pk__in=[seat.pk for seat in seats]).select_related("player"))
    race.seats.exclude(pk__in=[seat.pk for seat in seats]).delete()
    race.starts_at = now + COUNTDOWN
    race.ends_at = deal.sealed_until = race.starts_at + timedelta(minutes=race.minutes)
    deal.save()
    opening = rules_of(race).start(deal.setup)
    for seat in seats:
        if seat.bot:
            seat.script = prepared.scripts[seat.pk]
        elif seat.player:
            seat.game = create_game(seat.player, deal, opening, Origin.RACE, race.starts_at)
        seat.save(update_fields=["script", "game"])
    people = [seat.player for seat in seats if seat.player]
    is_paired = race.is_quick and len(people) == len(seats) == 2 and not prepared.is_stand_in
    race.rated = is_paired and ratings.may_be_rated(people[0], people[1], now)
    race.deal = deal
    race.save()
    push.race_changed(race.pk)
