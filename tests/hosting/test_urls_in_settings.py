"""What the database's address is taken to mean."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from klondike_site import database

POSTGRES = "postgres://site:hunter2@127.0.0.1/site?"
SQLITE = "sqlite:////data/site.sqlite3?"


@pytest.mark.parametrize(
    "address",
    [
        *(POSTGRES + option for option in ("conn_max_age=60", "pool=5", "colour=red")),
        *(POSTGRES + option for option in ("autocommit=False", "connect_timeout=soon")),
        *(SQLITE + option for option in ("timeout=soon", "sslmode=require", "conn_max_age=long")),
        *(SQLITE + option for option in ("atomic_requests=True", "transaction_mode=deferred")),
    ],
)
def test_a_database_option_that_cannot_work_is_named(address, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", address)
    option = address.split("?")[1].split("=")[0]
    with pytest.raises(ImproperlyConfigured, match=f"^DATABASE_URL .*{option}"):
        database.from_environment("DATABASE_URL", tmp_path)


@pytest.mark.parametrize(
    ("address", "option", "value"),
    [
        (POSTGRES + "sslmode=require&conn_max_age=0", "sslmode", "require"),
        (SQLITE + "timeout=3&conn_max_age=60", "timeout", 3),
    ],
)
def test_the_drivers_own_options_are_passed_on(address, option, value, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", address)
    assert database.from_environment("DATABASE_URL", tmp_path)["OPTIONS"][option] == value
