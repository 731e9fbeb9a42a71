import pytest
from django.conf import settings as django_settings
from django.core.cache import cache
from django.db import connection
from django.utils import translation
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis

from benchmarks.server import Server
from engine.registry import GAMES
from games.solving import POOL

hypothesis.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
hypothesis.load_profile("seeded")


@pytest.fixture(autouse=True)
def _clean_slate():
    cache.clear()
    translation.deactivate()


@pytest.fixture
def solvers():
    """The solver pool of this process, warm."""
    for kind, rules in GAMES.items():
        rules.solver().warm_up()
        POOL.warm_kinds.add(kind)
    yield POOL
    POOL.warm_kinds.clear()


@pytest.fixture(scope="module")
def _server_on_test_database(django_db_setup, tmp_path_factory):
    settings = {"DATABASE_URL": f"sqlite:///{connection.settings_dict['NAME']}"}
    settings["SECRET_KEY"] = django_settings.SECRET_KEY
    with Server(tmp_path_factory.getbasetemp() / "site", settings) as server:
        yield server


@pytest.fixture
def server(_server_on_test_database, transactional_db):
    """The real server, on the database that the test sees. It must log no traceback."""
    already = len(_server_on_test_database.log)
    yield _server_on_test_database
    assert "Traceback" not in _server_on_test_database.log[already:]
