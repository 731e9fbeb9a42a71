"""Settings read from the environment. A bad value stops start-up and names its setting."""

import ipaddress
import os
import re
import secrets
import tempfile
import warnings
from collections.abc import Callable
from contextlib import suppress
from email.utils import quote, unquote
from pathlib import Path
from typing import Any, NoReturn
from zoneinfo import available_timezones

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from klondike_site import paths

_SWITCH = {
    **dict.fromkeys(("on", "true", "yes", "1"), True),
    **dict.fromkeys(("off", "false", "no", "0"), False),
}
_HOST = re.compile(r"\*|\.?[a-z0-9_]([a-z0-9_.-]*[a-z0-9])?|\[[0-9a-f:.]+\]", re.IGNORECASE)
_STARTTLS_PORTS = (25, 587, 2525, 2587)
_TLS_PORT = 465


def refuse(name: str, problem: str) -> NoReturn:
    raise ImproperlyConfigured(f"{name} {problem}.") from None


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def switch(name: str, default: bool) -> bool:
    value = text(name)
    if value and value.lower() not in _SWITCH:
        refuse(name, f"must be on or off, not {value!r}")
    return _SWITCH.get(value.lower(), default)


def number(name: str, default: int, most: int) -> int:
    value = text(name, str(default))
    if not re.fullmatch(r"[0-9]{1,9}", value) or not 1 <= int(value) <= most:
        refuse(name, f"must be a whole number from 1 to {most}, not {value!r}")
    return int(value)


def line(name: str, default: str, longest: int) -> str:
    value = text(name, default)
    if len(value) > longest or re.search(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]", value):
        refuse(name, f"must be one line of text, of {longest} characters at most")
    return value


def token(name: str) -> str:
    value = text(name)
    if value and not re.fullmatch(r"[!-~]{1,1000}", value):
        refuse(name, "must be unaccented letters, digits or signs, with no spaces")
    return value


def time_zone(name: str) -> str:
    value = text(name, "UTC")
    if value != "UTC" and value not in available_timezones():
        refuse(name, f"must name a time zone, such as Europe/Paris, not {value!r}")
    return value


def _items(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def hosts(name: str) -> list[str]:
    for host in _items(name):
        if not _HOST.fullmatch(host):
            refuse(name, f"lists host names without a scheme or a port, unlike {host!r}")
    return _items(name)


def networks(name: str) -> list[str]:
    for network in _items(name):
        try:
            ipaddress.ip_network(network)
        except ValueError:
            refuse(name, f"lists IP addresses or networks such as 10.0.0.0/8, unlike {network!r}")
    return _items(name)


def data_dir(name: str) -> Path:
    folder = Path(text(name) or paths.default_data_dir()).expanduser().resolve()
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        refuse(name, f"must be a folder that the site can write to ({folder}: {error.strerror})")
    return folder


def secret_key(name: str, folder: Path) -> str:
    if key := text(name):
        if len(key) < 32 or len(set(key)) < 5 or key.startswith("django-insecure"):
            refuse(name, "must be at least 32 random characters; leave it unset to get one made")
        return key
    file = folder / "secret-key"
    if not file.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(48))
        Path(draft.name).replace(file)
    return file.read_text().strip() or refuse(name, f"is unset and {file} is empty; delete it")


def url(name: str, parse: Callable[[str], dict[str, Any]]) -> dict[str, Any]:
    """Reads a URL with a library's parser, whose own message could quote the password."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return parse(text(name))
    except (ValueError, ImproperlyConfigured):
        refuse(name, "is not a valid URL: check each part, and percent-encode its password")


def redis_url(name: str) -> str:
    if address := text(name):
        from redis.connection import parse_url

        # redis-py takes any other path for database 0.
        if "db" not in url(name, parse_url) and re.match(r"rediss?://[^/]*/[^?]", address):
            refuse(name, "must end with the number of a database, such as /0")
    return address


def email(name: str) -> dict[str, Any]:
    config = url(name, lambda address: Env.email_url_config(address or "dummymail://"))
    if config["EMAIL_BACKEND"] != Env.EMAIL_SCHEMES["smtp"]:
        return config
    if not config["EMAIL_HOST"]:
        refuse(name, "must name the mail server")
    port = config["EMAIL_PORT"]
    # django-environ takes smtps for STARTTLS, which is right only on the ports meant for that.
    is_smtps = text(name).lower().startswith("smtps:") and port not in _STARTTLS_PORTS
    has_tls = bool(config.get("EMAIL_USE_SSL") or port == _TLS_PORT or is_smtps)
    # A server that lacks STARTTLS gets no password.
    needs_tls = bool(config.get("EMAIL_USE_TLS") or config["EMAIL_HOST_PASSWORD"])
    return config | {
        "EMAIL_BACKEND": "klondike_site.smtp.EmailBackend",
        "EMAIL_USE_SSL": has_tls,
        "EMAIL_USE_TLS": needs_tls and not has_tls,
    }


def sender(name: str) -> str:
    """Returns one mailbox, with its name quoted so that it may hold commas and the like."""
    value = line(name, "", longest=400)
    if not value:
        return value
    if named := re.fullmatch(r"([^<>]+?)\s*(<[^<>]+>)", value):
        value = f'"{quote(unquote(named[1]))}" {named[2]}'
    from django.core.mail.message import sanitize_address

    with suppress(ValueError, TypeError):  # The latter is for an empty <>.
        if "@" in sanitize_address(value, "utf-8"):
            return value
    refuse(name, f"must be one address, or a name and an <address>, not {text(name)!r}")
