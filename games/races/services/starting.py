"""Deals a race, and sets its countdown going."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random

from games import push
from games.kinds.base import NewGame, Variant
from games.models import Deal, Origin, Race, Seat
from games.play.services import dealer
from games.play.services.start import create_game
from games.races.selectors.state import RaceState, rules_of
from games.races.services import bots, ratings
from games.solving import Owner

COUNTDOWN = timedelta(seconds=5)


@dataclass
class Preparation:
    """What a race needs from the solver, made before any lock is taken."""

    deal: Deal
    is_stand_in: bool
    scripts: dict[int, bots.Script] = field(default_factory=dict)


@contextmanager
def preparing(variant: Variant, level: str = "") -> Iterator[Preparation]:
    with dealer.dealing(NewGame(variant, Origin.WINNABLE, level=level)) as (deal, origin):
        yield Preparation(deal, is_stand_in=origin == Origin.STAND_IN)


def script_bots(prepared: Preparation, state: RaceState, owner: Owner | None) -> None:
    for seat in (racer.seat for racer in state.racers if racer.seat.bot):
        prepared.scripts[seat.pk] = bots.script_for(
            rules_of(state.race), prepared.deal.setup, seat.bot, Random(), owner
        )


def begin(
    race: Race,
    seats: list[Seat],
    prepared: Preparation,
    now: datetime,
    *,
    at_one_address: bool = False,
) -> None:
    """Deals the race to these seats, gives up any other, and starts the countdown.

    The caller holds the locks of the race and its players.
    """
    deal = prepared.deal
    race.seats.exclude(pk__in=[seat.pk for seat in seats]).delete()
    race.why_unrated = ratings.why_unrated_at_start(
        race, seats, is_stand_in=prepared.is_stand_in, at_one_address=at_one_address, now=now
    )
    race.rated = not race.why_unrated
    race.starts_at = now + COUNTDOWN
    race.ends_at = deal.sealed_until = race.starts_at + timedelta(minutes=race.minutes)
    deal.save()
    opening = rules_of(race).start(deal.setup)
    for seat in seats:
        if seat.player:
            seat.game = create_game(seat.player, deal, opening, Origin.RACE, race.starts_at)
            seat.skill = ratings.skill_of(race, seat) if race.rated else []
        else:
            seat.script = prepared.scripts[seat.pk]
        seat.save(update_fields=["script", "game", "skill"])
    race.deal = deal
    race.save()
    push.race_changed(race.pk)
