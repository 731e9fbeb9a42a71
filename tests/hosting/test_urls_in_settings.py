"""What the database's address is taken to mean."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from benchmarks.server import Server, free_port
from klondike_site import database
from tests.hosting.support import refusal

POSTGRES = "postgres://site:hunter2@127.0.0.1/site?"
SQLITE = "sqlite:////data/site.sqlite3?"


@pytest.mark.parametrize(
    "address",
    [
        *(POSTGRES + option for option in ("autocommit=False", "pool=5")),
        *(SQLITE + option for option in ("atomic_requests=True", "transaction_mode=deferred")),
    ],
)
def test_an_option_that_the_site_sets_itself_is_named(address, monkeypatch, tmp_path):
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


@pytest.mark.parametrize(
    ("kind", "option", "cause"),
    [
        ("sqlite", "sslmode=require", "sslmode"),
        ("sqlite", "timeout=soon", "str"),
        ("postgres", "colour=red", "colour"),
        ("postgres", "conn_max_age=60", "persistent connections"),
    ],
)
def test_an_option_that_the_driver_refuses_stops_start_up(kind, option, cause, postgres, tmp_path):
    address = {
        "sqlite": f"sqlite:///{tmp_path}/site.sqlite3?{option}",
        "postgres": f"postgres://site:hunter2@127.0.0.1:{postgres.port}/postgres?{option}",
    }[kind]
    said = refusal(Server(tmp_path, {"DATABASE_URL": address}), "serve", f"--port={free_port()}")
    assert "check DATABASE_URL" in said
    assert cause in said
    assert "hunter2" not in said
