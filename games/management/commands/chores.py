import logging
import signal
import threading
from typing import Any

from django.core.management import CommandError
from django.db import connection

from games.kinds import KINDS
from games.management.base import SiteCommand
from games.ops import upgrades
from games.ops.housekeeping import Housekeeper
from games.solving.warmup import WarmUp

logger = logging.getLogger(__name__)


class Command(SiteCommand):
    help = "Does the site's background work until it is stopped, beside servers that leave it."

    def handle(self, *args: Any, **options: Any) -> None:
        if not upgrades.is_up_to_date():
            raise CommandError("The database is not migrated; start `serve` or run `migrate`.")
        connection.close()
        stopping = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stopping.set())
        warm_up, housekeeper = WarmUp(KINDS), Housekeeper()
        warm_up.start()
        housekeeper.start()
        logger.info("Doing the site's chores")
        stopping.wait()
        housekeeper.stop()
        warm_up.stop()
