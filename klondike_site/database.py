"""The database's settings, from its URL."""

import warnings
from pathlib import Path
from typing import Any

from environ import Env

from klondike_site.environment import refuse, url

_SQLITE_OPTIONS = {
    # A deferred transaction that reads and then writes fails at once when another is writing.
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
}
_POSTGRES_OPTIONS = {
    # A pool that kept trying to reconnect would wait ever longer between tries.
    "pool": {"min_size": 2, "max_size": 12, "timeout": 4, "reconnect_timeout": 5},
    "connect_timeout": 5,
}
_SQLITE_LOCK_SECONDS = 5


def from_environment(name: str, folder: Path) -> dict[str, Any]:
    address = url(name, "postgres", "postgresql", "sqlite")
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "db.sqlite3"}
    if address:
        with warnings.catch_warnings(action="ignore"):
            config = Env.db_url_config(address)
    if config.get("NAME") in (None, "", ":memory:"):
        refuse(name, "must end with the name of a database")
    is_sqlite = config["ENGINE"].endswith("sqlite3")
    _check_database_options(name, config, is_sqlite)
    options = _SQLITE_OPTIONS if is_sqlite else _POSTGRES_OPTIONS
    return {
        # They outlive a transaction, which a connection through PgBouncer doesn't.
        "DISABLE_SERVER_SIDE_CURSORS": True,
        **config,
        "ENGINE": "klondike_site.sqlite" if is_sqlite else "klondike_site.postgres",
        "OPTIONS": options | config.get("OPTIONS", {}),
    }


def _check_database_options(name: str, config: dict[str, Any], is_sqlite: bool) -> None:
    if config.get("CONN_MAX_AGE", 0) != 0 and not is_sqlite:
        refuse(name, "can't set conn_max_age: the site keeps its own pool of connections")
    if not isinstance(config.get("CONN_MAX_AGE") or 0, int | float):
        refuse(name, "must give conn_max_age in seconds")
    if config.get("ATOMIC_REQUESTS") or not config.get("AUTOCOMMIT", True):
        refuse(name, "can't set atomic_requests or autocommit: the site runs its own transactions")
    for option, value in config.get("OPTIONS", {}).items():
        if not (_suits_sqlite if is_sqlite else _suits_postgres)(option, value):
            refuse(name, f"has an option that is unknown or has a bad value: {option!r}")


def _suits_sqlite(option: str, value: object) -> bool:
    if option == "transaction_mode":
        return str(value).upper() == "IMMEDIATE"
    kinds = {"timeout": int, "cached_statements": int, "init_command": str}
    return type(value) is kinds.get(option)


def _suits_postgres(option: str, value: object) -> bool:
    from psycopg.pq import Conninfo

    if option in ("connect_timeout", "prepare_threshold"):
        return isinstance(value, int)
    return option == "assume_role" or option.encode() in {
        known.keyword for known in Conninfo.get_defaults()
    }


def shorten_waits(config: dict[str, Any]) -> None:
    """For the server, whose visitors must hear of an outage. Commands and migrations can wait."""
    options = config["OPTIONS"]
    if "pool" in options:
        from klondike_site.postgres.connection import TimedConnection

        options["pool"] = options["pool"] | {"connection_class": TimedConnection}
    else:
        options["timeout"] = min(options["timeout"], _SQLITE_LOCK_SECONDS)
