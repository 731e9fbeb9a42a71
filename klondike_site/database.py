"""The database's settings, from its URL."""

from pathlib import Path
from typing import Any

from environ import Env

from klondike_site.environment import refuse, text, url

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
_BACKENDS: dict[object, tuple[str, dict[str, Any]]] = {
    "django.db.backends.sqlite3": ("klondike_site.sqlite", _SQLITE_OPTIONS),
    "django.db.backends.postgresql": ("klondike_site.postgres", _POSTGRES_OPTIONS),
}
_FIXED = {
    "AUTOCOMMIT": True,
    "ATOMIC_REQUESTS": False,
    "transaction_mode": "IMMEDIATE",
    "pool": None,
}
"""The site runs its own transactions and its own pool."""
_SQLITE_LOCK_SECONDS = 5


def from_environment(name: str, folder: Path) -> dict[str, Any]:
    """The driver judges the URL's options, as it connects."""
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "db.sqlite3"}
    if text(name):
        config = url(name, Env.db_url_config)
    if config.get("ENGINE") not in _BACKENDS or config["NAME"] in ("", ":memory:"):
        refuse(name, "must start with postgres:// or sqlite://, and end with a database's name")
    engine, options = _BACKENDS[config["ENGINE"]]
    given = config.get("OPTIONS", {})
    for option, value in (config | given).items():
        if option in _FIXED and str(value).upper() != str(_FIXED[option]).upper():
            refuse(name, f"can't set {option.lower()}, which the site sets itself")
    return {
        # They outlive a transaction, which a connection through PgBouncer doesn't.
        "DISABLE_SERVER_SIDE_CURSORS": True,
        **config,
        "ENGINE": engine,
        "OPTIONS": options | given,
    }


def shorten_waits(config: dict[str, Any]) -> None:
    """For the server, whose visitors must hear of an outage. Commands and migrations can wait."""
    options = config["OPTIONS"]
    if "pool" in options:
        from klondike_site.postgres.connection import TimedConnection

        options["pool"] = options["pool"] | {"connection_class": TimedConnection}
    else:
        options["timeout"] = min(options["timeout"], _SQLITE_LOCK_SECONDS)
