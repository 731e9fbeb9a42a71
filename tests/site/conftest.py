import pytest


@pytest.fixture(autouse=True)
def _database(transactional_db):
    """Real commits: the protocol reads from threads of its own, and pushes follow a commit."""
