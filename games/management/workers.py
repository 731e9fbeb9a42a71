"""Runs uvicorn, in this process or in several."""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import uvicorn
from django.conf import settings
from prometheus_client import multiprocess
from uvicorn.supervisors import Multiprocess

from games import metrics

logger = logging.getLogger(__name__)


class Supervisor(Multiprocess):
    """Runs the workers, and logs why one died.

    uvicorn's own gives no reason, and its note is hidden unless every connection is logged too.
    """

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
                if settings.METRICS_TOKEN:
                    multiprocess.mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]


def run(application: str, *, workers: int, **options: Any) -> None:
    if workers == 1:
        uvicorn.run(application, workers=1, **options)
    else:
        config = uvicorn.Config(application, workers=workers, **options)
        with _shared_counts(config.port) if settings.METRICS_TOKEN else nullcontext():
            Supervisor(config, sockets=[config.bind_socket()]).run()


@contextmanager
def _shared_counts(port: int) -> Iterator[None]:
    """Gives the workers a folder for their metrics.

    It is emptied first, as the files of a run that was killed would be counted again.
    """
    folder = settings.DATA_DIR / f"metrics-{port}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    os.environ[metrics.SHARED_FOLDER] = str(folder)
    yield
    shutil.rmtree(folder)
