"""The background thread: it does the chores, and gives the site's solver work when it is idle."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.conf import settings
from django.core.cache import cache
from django.db import Error, connection
from django.utils.text import slugify

from engine.contract import Verdict
from games import chores
from games.daily.services import pick_ahead
from games.deals.spares import restock
from games.history.packs import pack_game
from games.kinds import KINDS, winnable_variants
from games.models import Game, Task
from games.ops.leftovers import resume_stalled
from games.races.services.ending import settle_overdue
from games.refusals import OUTAGES, RequestError
from games.review.services.reviews import review_ahead
from games.solving import POOL
from games.stats.services.totals import settle_deal_verdict
from games.training.services.positions import restock_positions

logger = logging.getLogger(__name__)

REST_SECONDS = 3.0
PAUSE_SECONDS = 0.2
SET_ASIDE_SECONDS = 300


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
                if POOL.is_idle():
                    has_more = do_a_round()
                    # Mining takes a turn in each round, or a fresh site's spares would hold it up.
                    has_more |= settings.WORK_AHEAD and _attempt(
                        "mine positions", restock_positions
                    )
            except Error as error:
                logger.warning("Chores wait for the database: %s", error)
            except Exception:
                logger.exception("The chores failed")
            # Or it would keep a pooled connection from players, and SQLite's log from being merged.
            with suppress(Error):
                connection.close()
            self._stopping.wait(PAUSE_SECONDS if has_more else REST_SECONDS)


def do_a_round() -> bool:
    """Returns whether more may be waiting."""
    turns = [
        _attempt(f"daily {variant.kind} {variant.id}", partial(pick_ahead, variant))
        | _attempt(f"restock {variant.kind} {variant.id}", partial(restock, variant))
        for variant in winnable_variants()
        if settings.WORK_AHEAD
    ]
    turns += [
        _attempt("resume stalled work", resume_stalled),
        _attempt("settle races", settle_overdue),
        _attempt("judge lost deals", partial(chores.do_some, Task.JUDGE, _judge_deal)),
    ]
    # Reviews wait for the solver's other work, as they would hold it up for seconds at a time.
    if settings.WORK_AHEAD and not any(turns):
        turns.append(_attempt("review games", partial(chores.do_some, Task.REVIEW, review_ahead)))
    turns.append(_attempt("pack games", partial(chores.do_some, Task.PACK, pack_game)))
    return any(turns)


def _attempt(name: str, chore: Callable[[], bool]) -> bool:
    """A chore that fails is set aside for a while, so that the others get their turn."""
    if cache.get(key := f"chore-set-aside:{slugify(name)}"):
        return False
    try:
        return chore()
    except RequestError:  # The solver is busy, or not warm yet.
        return False
    except OUTAGES:
        raise
    except Exception:
        logger.exception("The chore '%s' failed, and waits %d s", name, SET_ASIDE_SECONDS)
        cache.set(key, True, SET_ASIDE_SECONDS)
        return False


def _judge_deal(game: Game) -> None:
    if game.deal_verdict == Game.VERDICT_PENDING:
        settle_deal_verdict(game, _verdict_on_deal(game))


def _verdict_on_deal(game: Game) -> Verdict:
    rules = game.rules
    state = rules.start(game.deal.setup)
    return POOL.submit(
        lambda budget: rules.solver().decide(state, budget),
        kind=game.kind,
        seconds=KINDS[game.kind].budgets.verdict,
        owner=None,
    ).wait()
