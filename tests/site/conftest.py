import pytest
from django.contrib.auth.hashers import Argon2PasswordHasher


@pytest.fixture(autouse=True)
def _database(transactional_db):
    """Real commits: the protocol reads from threads of its own, and pushes follow a commit."""


@pytest.fixture(autouse=True)
def _quick_passwords(monkeypatch):
    """Still Argon2, but not slow on purpose. The real servers keep its real cost."""
    for name, least in (("time_cost", 1), ("memory_cost", 8), ("parallelism", 1)):
        monkeypatch.setattr(Argon2PasswordHasher, name, least)


@pytest.fixture
def patient(monkeypatch):
    """Lets a review and its exercises run to their end, however slow the machine."""
    for name in ("SOLVE_SECONDS", "CHECK_SECONDS"):
        monkeypatch.setattr(f"games.limits.{name}", 300)
