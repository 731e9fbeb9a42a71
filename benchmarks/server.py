"""The real site in a process of its own, on a free loopback port. The tests use it too."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, Self
from urllib.request import Request, urlopen

from engine.registry import GAMES
from klondike_site import paths

START_SECONDS = 60
COMPILE_SECONDS = 400
SITE_SETTINGS = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SECRET_KEY", "ALLOWED_HOSTS", "DEBUG")


def shared_solver_cache() -> str:
    """One for all the throwaway sites, so that the solvers compile once."""
    return str(paths.default_data_dir() / "solvers" / f"tests-{paths.solver_fingerprint()}")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_until(is_done: Callable[[], object], what: str, seconds: float = START_SECONDS) -> None:
    deadline = time.monotonic() + seconds
    while True:
        try:
            if is_done():
                return
        except OSError:
            pass
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(0.05)


class Server:
    defaults: ClassVar[dict[str, str]] = {"KLONDIKE_RATE_LIMITS": "off"}

    def __init__(
        self,
        folder: Path,
        settings: Mapping[str, str] | None = None,
        *,
        workers: int = 1,
        manage: Sequence[str] = (sys.executable, str(paths.ROOT / "manage.py")),
    ) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.folder = folder
        self.process: subprocess.Popen[bytes] | None = None
        self._log = folder / f"server-{self.port}.log"
        self._manage, self._workers = manage, workers
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name not in SITE_SETTINGS and not name.startswith(("KLONDIKE_", "DJANGO_"))
        }
        self.environment = inherited | {
            "KLONDIKE_DATA_DIR": str(folder / "data"),
            "NUMBA_CACHE_DIR": shared_solver_cache(),
            "PYTHONUNBUFFERED": "1",
            "PYTHONDONTWRITEBYTECODE": "",
            **self.defaults,
            **(settings or {}),
        }
        folder.mkdir(parents=True, exist_ok=True)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    @property
    def log(self) -> str:
        return self._log.read_text()

    def _share_static_files(self) -> None:
        """Each build is then collected once for all the throwaway sites."""
        link, shared = self.folder / "data" / "static", paths.default_data_dir() / "static"
        if self.environment.get("KLONDIKE_DATA_DIR") == str(link.parent) and not link.exists():
            for folder in (link.parent, shared.parent, shared):
                folder.mkdir(mode=0o700, exist_ok=True)
            link.symlink_to(shared)

    def start(self) -> None:
        self._share_static_files()
        command = ["serve", f"--port={self.port}", f"--workers={self._workers}"]
        with self._log.open("a") as log:
            process = self.spawn(*command, stdout=log, stderr=log, start_new_session=True)
        self.process = process

        def is_up() -> bool:
            if process.poll() is not None:
                raise RuntimeError(f"The server stopped:\n{self.log}")
            return bool(urlopen(f"{self.url}/healthz", timeout=5).read())

        wait_until(is_up, "the server")

    def readiness(self) -> Any:
        with urlopen(f"{self.url}/readyz", timeout=20) as response:
            return json.load(response)

    def metrics(self) -> dict[str, float]:
        token = self.environment["KLONDIKE_METRICS_TOKEN"]
        request = Request(f"{self.url}/metrics", headers={"Authorization": f"Bearer {token}"})
        with urlopen(request, timeout=20) as response:
            lines = [line.split() for line in response.read().decode().splitlines()]
        return {line[0]: float(line[1]) for line in lines if line[0] != "#"}

    def wait_for_solvers(self) -> None:
        wait_until(lambda: self.readiness()["solvers"] == sorted(GAMES), "solvers", COMPILE_SECONDS)

    def stop(self) -> None:
        """Gracefully, as a service manager would."""
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(20)
            finally:
                self.kill()

    def kill(self) -> None:
        """At once, with every process that it started."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def spawn(self, *arguments: str, **options: Any) -> subprocess.Popen[bytes]:
        """Starts a management command with this site's settings."""
        command = [*self._manage, *arguments]
        return subprocess.Popen(command, cwd=self.folder, env=self.environment, **options)

    def manage(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        """Runs a management command with this site's settings."""
        command = [*self._manage, *arguments]
        return subprocess.run(
            command, cwd=self.folder, env=self.environment, capture_output=True, text=True
        )
