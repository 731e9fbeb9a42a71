"""The server's background thread: it warms the solvers up, then gives them chores when idle."""

import logging
import threading

from django.db import DatabaseError, connection

from engine.klondike.deal import DRAWS
from engine.registry import GAMES
from games.models import Game
from games.refusals import Refused
from games.services.deals import restock
from games.services.totals import settle_luck
from games.solving import POOL
from games.solving.warmup import warm_up

logger = logging.getLogger(__name__)

REST_SECONDS = 3.0
PAUSE_SECONDS = 0.2
LUCK_SECONDS = 2.0


class Housekeeper(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="housekeeper", daemon=True)
        self._stopping = threading.Event()

    def stop(self) -> None:
        logger.info("Stopping; open tables will reconnect by themselves")
        self._stopping.set()
        POOL.cancel_all()
        self.join(timeout=5)

    def run(self) -> None:
        for kind in GAMES:
            if not self._stopping.is_set():
                warm_up(kind, self._stopping)
        while not self._stopping.is_set():
            worked = False
            try:
                worked = POOL.is_idle() and do_one_chore()
            except Refused:
                pass
            except DatabaseError as error:
                logger.warning("Chores wait for the database: %s", error)
            except Exception:
                logger.exception("A chore failed")
            finally:
                if not worked:
                    connection.close()
            self._stopping.wait(PAUSE_SECONDS if worked else REST_SECONDS)


def do_one_chore() -> bool:
    """Returns whether there was one."""
    return any([restock(draw) for draw in DRAWS]) or _judge_a_lost_deal()  # noqa: C419


def _judge_a_lost_deal() -> bool:
    game = (
        Game.objects.filter(luck=Game.LUCK_PENDING).select_related("deal").order_by("luck").first()
    )
    if game is None:
        return False
    rules = game.rules
    state = rules.start(game.deal.setup)
    job = POOL.submit(
        lambda budget: rules.solver().decide(state, budget),
        kind=game.kind,
        seconds=LUCK_SECONDS,
        owner=None,
    )
    settle_luck(game, job.wait())
    return True
