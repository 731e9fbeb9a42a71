"""Gets the solvers ready. Compiling holds the interpreter lock, so a subprocess does that part."""

import logging
import pickletools
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.conf import settings

import engine
from engine.registry import GAMES
from games.solving import POOL

logger = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 1.0
LONGEST_RETRY_SECONDS = 600.0

FAILED_KINDS: set[str] = set()
"""The games whose solver failed to get ready at its last try."""


class NotCompiled(Exception):
    pass


class WarmUp(threading.Thread):
    """Tries each game's solver, in the order given, until it is warm. The pauses grow."""

    def __init__(self, kinds: Iterable[str]) -> None:
        super().__init__(name="warm-up", daemon=True)
        self._kinds = kinds
        self._stopping = threading.Event()

    def stop(self) -> None:
        self._stopping.set()
        self.join(timeout=5)

    def run(self) -> None:
        cold = [kind for kind in self._kinds if GAMES[kind].has_solver]
        pause = FIRST_RETRY_SECONDS
        while cold := [kind for kind in cold if not self._try(kind)]:
            if self._stopping.wait(pause):
                return
            pause = min(2 * pause, LONGEST_RETRY_SECONDS)

    def _try(self, kind: str) -> bool:
        if self._stopping.is_set():
            return False
        try:
            warm_up(kind, self._stopping)
        except Exception as error:
            if not self._stopping.is_set():
                FAILED_KINDS.add(kind)
                logger.error("The %s solver is not ready, and will be tried again: %r", kind, error)
            return False
        POOL.warm_kinds.add(kind)
        FAILED_KINDS.discard(kind)
        return True


def warm_up(kind: str, stopping: threading.Event) -> None:
    if not _load_from_cache(kind):
        _delete_damaged_files()
        _compile(kind, stopping)
        GAMES[kind].solver().warm_up()


def _compile(kind: str, stopping: threading.Event) -> None:
    logger.info("Compiling the %s solver in the background", kind)
    started = time.monotonic()
    with subprocess.Popen(
        [sys.executable, "-m", "engine", kind, "compile"],
        cwd=Path(engine.__file__).parent.parent,
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as compiler:
        while True:
            try:
                _, errors = compiler.communicate(timeout=0.2)
                break
            except subprocess.TimeoutExpired:
                if stopping.is_set():
                    compiler.kill()
    if compiler.returncode:
        raise NotCompiled(f"the compiler ended with status {compiler.returncode}. {errors}")
    logger.info("Compiled the %s solver in %.0f s", kind, time.monotonic() - started)


def _load_from_cache(kind: str) -> bool:
    """Tries to load the solver without compiling: only numba knows whether its cache will do."""
    from numba.core import event  # Slow to import, and commands have no use for it.

    loader = threading.current_thread()

    class RefuseToCompile(event.Listener):
        def on_start(self, compilation: Any) -> None:
            if threading.current_thread() is loader:
                raise NotCompiled

        def on_end(self, compilation: Any) -> None:
            pass

    try:
        with event.install_listener("numba:compile", RefuseToCompile()):
            GAMES[kind].solver().warm_up()
    except NotCompiled:
        return False
    except Exception as error:
        logger.warning("The %s solver's cache can't be loaded: %r", kind, error)
        return False
    return True


def _delete_damaged_files() -> None:
    """Deletes unreadable cache files, on which numba would fail rather than compile again."""
    for file in Path(settings.SOLVER_CACHE).rglob("*.nb[ic]"):
        if not _is_whole(file):
            logger.warning("Deleting the damaged file %s", file)
            file.unlink(missing_ok=True)


def _is_whole(file: Path) -> bool:
    """Whether a cache file reads to its end. An index is two pickles, and compiled code is one."""
    try:
        with file.open("rb") as pickles:
            for _ in range(2 if file.suffix == ".nbi" else 1):
                list(pickletools.genops(pickles))
    except (OSError, ValueError):
        return False
    return True
