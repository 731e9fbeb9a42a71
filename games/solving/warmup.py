"""Gets a solver ready. Compiling holds the interpreter lock, so a subprocess does that part."""

import logging
import subprocess
import sys
import threading
import time
from pathlib import Path

from django.conf import settings

import engine
from engine.registry import GAMES
from games.solving import POOL

logger = logging.getLogger(__name__)


def warm_up(kind: str, stopping: threading.Event) -> None:
    if compile_once(kind, stopping):
        GAMES[kind].solver().warm_up()
        POOL.warm_kinds.add(kind)


def compile_once(kind: str, stopping: threading.Event) -> bool:
    """Returns whether the solver is now in the cache."""
    compiled = Path(settings.SOLVER_CACHE) / f"{kind}-{settings.SOLVER_BUILD}.compiled"
    if not compiled.exists():
        logger.info("Compiling the %s solver in the background", kind)
        started = time.monotonic()
        if not _compile(kind, stopping):
            return False
        compiled.parent.mkdir(parents=True, exist_ok=True)
        compiled.touch()
        logger.info("Compiled the %s solver in %.0f s", kind, time.monotonic() - started)
    return True


def _compile(kind: str, stopping: threading.Event) -> bool:
    with subprocess.Popen(
        [sys.executable, "-m", "engine", kind, "solve", "-"],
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
    if compiler.returncode and not stopping.is_set():
        logger.error("The %s solver did not compile, so the site runs without it: %s", kind, errors)
    return compiler.returncode == 0
