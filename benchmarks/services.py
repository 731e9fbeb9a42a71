"""Throwaway PostgreSQL, PgBouncer and Redis servers on free loopback ports, for tests too."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

import psutil
import psycopg
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from benchmarks.server import free_port, wait_until


class NotInstalled(Exception):
    pass


def find_program(name: str) -> str:
    # Debian keeps PostgreSQL's programs and PgBouncer off a user's search path.
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    debian += Path("/usr/sbin").glob(name)
    if found := shutil.which(name) or (debian and str(debian[-1])):
        return found
    raise NotInstalled(f"{name} is not installed")


class Service:
    """A program with a folder and a port, both of which it keeps over a restart."""

    def __init__(self, program: str) -> None:
        self.program = find_program(program)
        self.port = free_port()
        self.process: subprocess.Popen[bytes] | None = None
        self.folder = Path(tempfile.mkdtemp(prefix=f"klondike-{program}-"))
        self.environment = dict(os.environ)
        self._run_as: dict[str, Any] = {}

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _avoid_root(self) -> None:
        """For the programs that refuse to run as root."""
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            self._run_as = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)

    def command(self) -> list[str]:
        raise NotImplementedError

    def answers(self) -> bool:
        raise NotImplementedError

    def start(self) -> None:
        log = self.folder / "log"
        with log.open("a") as out:
            self.process = process = subprocess.Popen(
                self.command(),
                cwd=self.folder,
                env=self.environment,
                stdout=out,
                stderr=out,
                **self._run_as,
            )

        def is_up() -> bool:
            if process.poll() is not None:
                raise RuntimeError(f"{self.program} stopped:\n{log.read_text()}")
            return self.answers()

        wait_until(is_up, self.program)

    def stop(self, how: signal.Signals = signal.SIGINT) -> None:
        if self.process:
            self.process.send_signal(how)
            self.process.wait(60)
            self.process = None

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Its connections stay open and new ones are accepted, but nothing is answered."""
        assert self.process
        parent = psutil.Process(self.process.pid)
        parent.suspend()
        children = parent.children(recursive=True)
        try:
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.suspend()
            yield
        finally:
            for process in (*children, parent):
                with suppress(psutil.NoSuchProcess):
                    process.resume()


class Postgres(Service):
    """With PostgreSQL's default durability. `stop(SIGQUIT)` is a crash."""

    def __init__(self) -> None:
        super().__init__("initdb")
        self._names = count()
        self._password = secrets.token_hex(16)
        self._avoid_root()
        (self.folder / "password").write_text(self._password)
        options = "-D data -U site -A scram-sha-256 --pwfile password -E UTF8 --locale C --no-sync"
        subprocess.run(
            [self.program, *options.split()],
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
            **self._run_as,
        )
        self.program = str(Path(self.program).resolve().with_name("postgres"))

    def command(self) -> list[str]:
        return [self.program, "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def answers(self) -> bool:
        try:
            self.execute("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True

    def url(self, database: str = "postgres") -> str:
        return f"postgres://site:{self._password}@127.0.0.1:{self.port}/{database}"

    def execute(self, statement: str) -> None:
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, like: str = "") -> str:
        """Returns its URL. `like` is that of a database to copy, which nothing is using."""
        name = f"site{next(self._names)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2] or 'template1'}")
        return self.url(name)


class PgBouncer(Service):
    """In transaction mode: each transaction of a client may run in a different session."""

    def __init__(self, postgres: Postgres) -> None:
        super().__init__("pgbouncer")
        self._avoid_root()
        self._postgres = postgres
        account = urlsplit(postgres.url())
        (self.folder / "users").write_text(f'"{account.username}" "{account.password}"\n')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users\n"
            "pool_mode = transaction\nserver_round_robin = 1\n"
        )

    def command(self) -> list[str]:
        return [self.program, "pgbouncer.ini"]

    def answers(self) -> bool:
        try:
            psycopg.connect(self.in_front_of(self._postgres.url())).close()
        except psycopg.OperationalError:
            return False
        return True

    def in_front_of(self, url: str) -> str:
        return url.replace(f":{self._postgres.port}/", f":{self.port}/")


class Redis(Service):
    """Keeps nothing over a restart."""

    def __init__(self) -> None:
        super().__init__("redis-server")
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self) -> list[str]:
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def client(self) -> redis.Redis:
        client: redis.Redis = redis.Redis.from_url(self.url, retry=Retry(NoBackoff(), 0))
        return client

    def answers(self) -> bool:
        try:
            with self.client() as client:
                return bool(client.ping())
        except redis.RedisError:
            return False


def hosted_settings(postgres: Postgres, cache: Redis, like: str = "") -> dict[str, str]:
    """What every process of one new site is given."""
    return {
        "DATABASE_URL": postgres.new_database(like),
        "REDIS_URL": cache.url,
        "SECRET_KEY": secrets.token_urlsafe(48),
    }
