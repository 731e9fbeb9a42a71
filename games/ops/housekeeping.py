"""The background thread. It queues what the site lacks, and gives each task its turn."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from games import chores
from games.accounts.services import departures
from games.daily.services import days_to_pick, pick_ahead
from games.deals import pars
from games.deals.spares import lacking, restock
from games.events.services import rounds
from games.history.packs import pack_game
from games.kinds import KINDS, winnable_variants
from games.kinds.base import Variant
from games.models import Chore, Game, Task
from games.races.services import ending
from games.review.services.reviews import review_ahead
from games.solving import POOL
from games.stats.services import totals
from games.training.services.positions import restock_positions, short_of_positions

logger = logging.getLogger(__name__)

REST_SECONDS = 3.0
PAUSE_SECONDS = 0.2
SEARCH_AGAIN_AFTER = timedelta(seconds=10)
SLOW_SEARCH = timedelta(seconds=0.5)
REST_FACTOR = 4
"""After a slow search its variant rests this many times as long, so that it holds up no other."""


class Housekeeper(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="housekeeper", daemon=True)
        self._stopping = threading.Event()

    def stop(self) -> None:
        self._stopping.set()
        POOL.cancel_all()
        if self.is_alive():
            self.join(timeout=5)

    def run(self) -> None:
        while not self._stopping.is_set():
            has_more = False
            try:
                has_more = POOL.is_idle() and do_a_round(self._stopping.is_set)
            except Error as error:
                logger.warning("Chores wait for the database: %s", error)
            except Exception:
                logger.exception("The chores failed")
            # Or it would keep a pooled connection from players, and SQLite's log from being merged.
            with suppress(Error):
                connection.close()
            self._stopping.wait(PAUSE_SECONDS if has_more else REST_SECONDS)


def do_a_round(is_stopping: Callable[[], bool] = bool) -> bool:
    """Gives each task one turn. Returns whether there was anything to do."""
    tasks = WORK | WORK_AHEAD if settings.WORK_AHEAD else WORK
    if wanted := set(_wanted()):
        queued = Chore.objects.filter(name__isnull=False).values_list("task", "name")
        new = sorted(wanted - set(queued))  # In one order, or two processes could deadlock.
        chores.add(Chore(task=task, name=name, due_at=timezone.now()) for task, name in new)
    turns = [chores.take_turn(task, work) for task, work in tasks.items() if not is_stopping()]
    return any(turns)


def finish_players_chores() -> None:
    """Finishes at once the deletions, adoptions and rebuilds that a stop cut short."""
    for task in (Task.DEPART, Task.RECOUNT):
        Chore.objects.filter(task=task).update(due_at=timezone.now())
        while chores.take_turn(task, WORK[task]):
            pass


def _wanted() -> Iterator[tuple[Task, str]]:
    """The site's own chores, from its rows and the clock. An idle site writes nothing."""
    yield from ((Task.SETTLE, str(race_id)) for race_id in ending.overdue_race_ids())
    yield from ((Task.EVENT, str(event_id)) for event_id in rounds.overdue_event_ids())
    if not settings.WORK_AHEAD:
        return
    for name, variant in _variants().items():
        if variant.kind in POOL.warm_kinds:
            if days_to_pick(variant):
                yield Task.DAILY, name
            if lacking(variant):
                yield Task.STOCK, name
    if short_of_positions():
        yield Task.MINE, "positions"


def _variants() -> dict[str, Variant]:
    return {f"{variant.kind} {variant.id}": variant for variant in winnable_variants()}


def _pick_daily(name: str) -> None:
    if variant := _variants().get(name):
        pick_ahead(variant)


def _stock(name: str) -> datetime | None:
    """Adds one deal. The next goes to the back of the line, and waits if this one was slow."""
    variant, began = _variants().get(name), timezone.now()
    if variant and lacking(variant) and not restock(variant):
        return timezone.now() + SEARCH_AGAIN_AFTER
    took = timezone.now() - began
    return timezone.now() + REST_FACTOR * took if took > SLOW_SEARCH else None


def _mine(name: str) -> None:
    restock_positions()


def _settle(race_id: str) -> None:
    ending.catch_up(int(race_id))


def _move_event_on(event_id: str) -> datetime | None:
    """Comes back later if the event still waits for a deal."""
    state = rounds.catch_up(int(event_id))
    is_waiting = state and state.event.due_at and state.event.due_at <= state.read_at
    return timezone.now() + SEARCH_AGAIN_AFTER if is_waiting else None


def _judge_deal(game: Game) -> None:
    if game.deal_verdict != Game.VERDICT_PENDING:
        return
    rules = game.rules
    state = rules.start(game.deal.setup)
    job = POOL.submit(
        lambda budget: rules.solver().decide(state, budget),
        kind=game.kind,
        seconds=KINDS[game.kind].budgets.verdict,
        owner=None,
    )
    totals.settle_deal_verdict(game, job.wait())


WORK: dict[Task, chores.Work] = {
    Task.DEPART: partial(departures.carry_out, seconds=chores.TURN_SECONDS),
    Task.RECOUNT: totals.rebuild,
    Task.SETTLE: _settle,
    Task.EVENT: _move_event_on,
    Task.JUDGE: _judge_deal,
    Task.PAR: pars.settle,
    Task.PACK: pack_game,
}
WORK_AHEAD: dict[Task, chores.Work] = {
    Task.DAILY: _pick_daily,
    Task.STOCK: _stock,
    Task.MINE: _mine,
    Task.REVIEW: review_ahead,
}
