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
    """Emptied first, as the files of a run that was killed would be counted again."""
    folder = settings.DATA_DIR / f"metrics-{port}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    os.environ[metrics.SHARED_FOLDER] = str(folder)
    yield
    shutil.rmtree(folder)
