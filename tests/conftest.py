import fcntl
import gc
import os
import threading
from copy import deepcopy
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.conf import settings as django_settings
from django.core.cache import cache
from django.db import connection
from django.db.models.signals import post_migrate
from django.utils import translation
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis

from benchmarks.server import Server
from benchmarks.services import Postgres, Redis
from engine import registry
from engine.registry import GAMES
from games.kinds import KINDS
from games.solving import POOL, sharing
from games.solving.warmup import warm_up
from tests.hosting.support import require
from tests.site.toy import game as twins

hypothesis.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
hypothesis.load_profile("seeded")
# A full collection walks everything that the test modules have imported.
gc.set_threshold(20_000, 10, 50)

# Or each new server, and the shared one after each test, would solve a whole stock of deals.
Server.defaults["KLONDIKE_WORK_AHEAD"] = "off"
# Or the other test processes would starve this one's solvers, whose budgets are in wall time.
sharing.NICENESS = 0
# The site uses no permission rows, and they would be made again after each test.
post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")

SHARED_SERVER = pytest.StashKey()


def pytest_runtest_setup(item):
    """The server runs on from one test to the next, but its chores would upset the other tests."""
    shared = item.config.stash.get(SHARED_SERVER, None)
    if shared and "server" not in getattr(item, "fixturenames", ()):
        shared.stop()


@pytest.fixture(autouse=True)
def _clean_slate():
    cache.clear()
    translation.deactivate()


@pytest.fixture
def toy(settings, monkeypatch):
    """The test game's `Kind`, registered in this process and in the test's `server`."""
    folder = Path(twins.__file__).parent
    settings.STATICFILES_DIRS = [*settings.STATICFILES_DIRS, folder / "static"]
    templates = deepcopy(settings.TEMPLATES)
    templates[0]["DIRS"].append(folder / "templates")
    settings.TEMPLATES = templates
    monkeypatch.setitem(KINDS, twins.KIND.id, twins.KIND)
    registry.register(twins.RULES)
    POOL.warm_kinds.add(twins.KIND.id)
    yield twins.KIND
    POOL.warm_kinds.discard(twins.KIND.id)
    registry.unregister(twins.RULES)


@pytest.fixture
def solvers(_compiled_solvers):
    """The solver pool of this process, warm."""
    for kind, rules in GAMES.items():
        if rules.has_solver:
            rules.solver().warm_up()
            POOL.warm_kinds.add(kind)
    yield POOL
    POOL.warm_kinds.clear()


@pytest.fixture(scope="session")
def _compiled_solvers():
    """Or every short-lived server would begin to compile them, and none would finish."""
    folder = Path(django_settings.SOLVER_CACHE)
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        for kind, rules in GAMES.items():
            if rules.has_solver:
                warm_up(kind, threading.Event())


@pytest.fixture(scope="session")
def postgres():
    require("initdb")
    with Postgres() as service:
        yield service


@pytest.fixture(scope="session")
def redis():
    require("redis-server")
    with Redis() as service:
        yield service


@pytest.fixture(scope="session")
def _server_on_test_database(django_db_setup, tmp_path_factory, pytestconfig, _compiled_solvers):
    name, address = connection.settings_dict["NAME"], os.environ["DATABASE_URL"]
    address = urlsplit(address)._replace(path=name).geturl() if address else f"sqlite:///{name}"
    settings = {"DATABASE_URL": address, "SECRET_KEY": django_settings.SECRET_KEY}
    server = Server(tmp_path_factory.getbasetemp() / "site", settings)
    pytestconfig.stash[SHARED_SERVER] = server
    yield server
    server.stop()


@pytest.fixture
def server(_server_on_test_database, transactional_db, request):
    """The real server, on the database that the test sees. It must log no traceback."""
    server = _server_on_test_database
    module = "tests.site.toy" if "toy" in request.fixturenames else "klondike_site"
    if server.environment.get("DJANGO_SETTINGS_MODULE") != f"{module}.settings":
        server.stop()
        server.environment["DJANGO_SETTINGS_MODULE"] = f"{module}.settings"
    if not server.process:
        server.start()
    already = len(server.log)
    yield server
    if server.process and server.process.poll() is not None:
        server.kill()  # So that the next test starts another.
        pytest.fail(f"The server died:\n{server.log[already:]}")
    assert "Traceback" not in server.log[already:]
