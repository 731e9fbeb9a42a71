"""Sites of their own, on SQLite or on real PostgreSQL and Redis servers."""

import shutil
from contextlib import ExitStack

import pytest

from benchmarks.server import Server
from benchmarks.services import hosted_settings
from tests.hosting.support import succeeds


@pytest.fixture(scope="session")
def _migrated_sqlite(tmp_path_factory):
    """Migrating takes longer than the rest of a server's start, so most sites begin as copies."""
    succeeds(site := Server(tmp_path_factory.mktemp("migrated")), "migrate")
    return site.folder / "data" / "db.sqlite3"


@pytest.fixture(scope="session")
def migrated_postgres(postgres, tmp_path_factory):
    address = postgres.new_database()
    succeeds(Server(tmp_path_factory.mktemp("migrated"), {"DATABASE_URL": address}), "migrate")
    return address


@pytest.fixture
def hosted(postgres, redis, migrated_postgres):
    """The settings of a new site on PostgreSQL and Redis."""
    with redis.client() as client:
        client.flushall()
    return hosted_settings(postgres, redis, migrated_postgres)


@pytest.fixture
def launch(tmp_path_factory, _migrated_sqlite, _compiled_solvers):
    """Starts a server with a data folder of its own. It must log no traceback."""
    servers = []
    with ExitStack() as stack:

        def start(settings=None, **options):
            servers.append(Server(tmp_path_factory.mktemp("site"), settings, **options))
            if "DATABASE_URL" not in servers[-1].environment:
                (data := servers[-1].folder / "data").mkdir(mode=0o700)
                shutil.copy(_migrated_sqlite, data)
            return stack.enter_context(servers[-1])

        yield start
    for server in servers:
        assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="module")
def _pair(postgres, redis, migrated_postgres, tmp_path_factory, _compiled_solvers):
    settings = hosted_settings(postgres, redis, migrated_postgres)
    with (
        Server(tmp_path_factory.mktemp("first"), settings) as first,
        Server(tmp_path_factory.mktemp("second"), settings) as second,
    ):
        yield first, second


@pytest.fixture
def pair(_pair):
    """Two processes of one site, which share nothing but PostgreSQL and Redis."""
    already = [len(server.log) for server in _pair]
    yield _pair
    for server, start in zip(_pair, already, strict=True):
        assert "Traceback" not in server.log[start:], server.log[start:]
