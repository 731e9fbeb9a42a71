"""Runs uvicorn, in this process or in several."""

import logging
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

logger = logging.getLogger(__name__)


class Supervisor(Multiprocess):
    """uvicorn's own tells of a death only among its notes on every connection, and not why."""

    def keep_subprocess_alive(self) -> None:
        before = list(self.processes)
        super().keep_subprocess_alive()
        for worker in before:
            if worker not in self.processes:
                logger.error(
                    "Worker %s died or hung (status %s), and was replaced",
                    worker.pid,
                    worker.exitcode,
                )


def run(application: str, *, workers: int, **options: Any) -> None:
    if workers == 1:
        uvicorn.run(application, workers=1, **options)
    else:
        config = uvicorn.Config(application, workers=workers, **options)
        Supervisor(config, sockets=[config.bind_socket()]).run()
