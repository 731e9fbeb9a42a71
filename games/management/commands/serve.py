import os
import shutil
import socket
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import redis
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error, connection
from django.test import override_settings

from games import limits
from games.database import health
from games.management.base import connect, unusable_database
from games.management.workers import run

GRACE_SECONDS = 5
MIGRATION_LOCK = 0x4B4C4F4F
REDIS_IS_DOWN = (redis.ConnectionError, redis.TimeoutError, redis.BusyLoadingError)
OPEN_FILES = 65_536
EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Migrates the database, collects the static files and runs the site under uvicorn."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--workers", type=int, default=1, help="above 1 needs REDIS_URL")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError(
                "--workers above 1 needs REDIS_URL: without Redis, pushes, sign-outs and rate "
                "limits would not reach the other processes."
            )
        _check_address(host, port)
        self._check_redis()
        _allow_many_sockets()
        self._migrate()
        _collect_static()
        if not settings.HAS_COURT_ART:
            self.stderr.write("The court art is not installed, so courts have plain faces.")
        if not settings.PYODIDE:
            self.stderr.write("Pyodide is not installed, so there is no offline play.")
        name = f"[{host}]" if ":" in host else host
        self._allow_host(host, name)
        self.stdout.write(
            f"Patience is at http://{name}:{port}/ with its data in {settings.DATA_DIR}"
        )
        self.stdout.flush()
        run(
            "klondike_site.asgi:application",
            host=host,
            port=port,
            workers=workers,
            lifespan="on",
            log_config=None,
            log_level="warning",
            server_header=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            ws_max_size=limits.FRAME_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )

    def _check_redis(self) -> None:
        """Stops the start-up if Redis is set up wrongly.

        The site rides out an outage, but a wrong password or a missing right won't pass.
        """
        if not settings.REDIS_URL:
            return
        try:
            health.check_redis()
        except (redis.RedisError, TypeError) as error:  # The latter is an unknown URL option.
            if type(error) not in REDIS_IS_DOWN:
                raise CommandError(f"Redis can't be used; check REDIS_URL: {error}") from None
            self.stderr.write(f"Starting without Redis until it answers; check REDIS_URL: {error}")

    def _migrate(self) -> None:
        connect()
        try:
            with _alone():
                call_command("migrate", interactive=False, verbosity=0)
        except Error as error:
            raise unusable_database(error) from None
        finally:
            connection.close()
            getattr(connection, "close_pool", lambda: None)()

    def _allow_host(self, host: str, name: str) -> None:
        if os.environ.get("ALLOWED_HOSTS"):
            return
        if host in EVERY_ADDRESS:
            self.stderr.write("Set ALLOWED_HOSTS to the names that other machines will use.")
        elif name not in settings.ALLOWED_HOSTS:
            settings.ALLOWED_HOSTS.append(name)
            os.environ["ALLOWED_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)


@contextmanager
def _alone() -> Iterator[None]:
    """Holds a lock on PostgreSQL, so that machines that start together take turns.

    The lock is held by a transaction, on a connection of its own. One held by a session would
    outlive this process behind PgBouncer, which keeps its sessions open.
    """
    if connection.vendor != "postgresql":
        yield
        return
    with closing(connection.copy()) as other, other.cursor() as cursor:
        cursor.execute("BEGIN")
        try:
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            yield
        finally:
            cursor.execute("ROLLBACK")


def _check_address(host: str, port: int) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"Can't listen on --host {host} --port {port}: {error}") from None


def _allow_many_sockets() -> None:
    """Raises the limit on open files, as the usual 1,024 would be a limit on players."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _collect_static() -> None:
    """Collects this build's static files once, into a folder that appears only when whole."""
    root: Path = settings.STATIC_ROOT
    if root.is_dir():
        return
    root.parent.mkdir(exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=root.parent))
    with override_settings(STATIC_ROOT=draft):
        call_command("collectstatic", interactive=False, verbosity=0)
    try:
        draft.rename(root)
    except OSError:  # Another process got there first.
        shutil.rmtree(draft)
