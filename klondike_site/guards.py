"""Checks made before a connection reaches Django."""

from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.utils.http import parse_header_parameters

from games import limits

Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]
Application = Callable[[Any, Receive, Send], Awaitable[None]]

_CHARSETS = ("utf-8", "utf8", "us-ascii", "iso-8859-1")


async def turn_away(scope: Any, receive: Receive, send: Send) -> None:
    """Answers a websocket handshake with 403."""
    await receive()
    await send({"type": "websocket.close"})


def same_origin(inner: Application) -> Application:
    """Lets a websocket in only from our own pages. Channels' validator ignores the port."""

    async def guarded(scope: Any, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        host = headers.get(b"host", b"").decode("latin-1").lower()
        try:
            origin = urlsplit(headers.get(b"origin", b"").decode("latin-1").lower()).netloc
        except ValueError:
            origin = ""
        domain, _ = split_domain_port(host)
        is_ours = domain and origin == host and validate_host(domain, settings.ALLOWED_HOSTS)
        await (inner if is_ours else turn_away)(scope, receive, send)

    return guarded


def plain_charsets(inner: Application) -> Application:
    """Refuses a request unless its content type can be read, and names an ordinary charset.

    Django parses it where nothing catches a failure, and would decode with any of Python's codecs.
    """

    async def guarded(scope: Any, receive: Receive, send: Send) -> None:
        given = b",".join(value for name, value in scope["headers"] if name == b"content-type")
        try:
            charset = parse_header_parameters(given.decode("latin-1"))[1].get("charset", "utf-8")
        except Exception:  # The standard library's parser fails in several ways.
            charset = ""
        if charset.lower() in _CHARSETS:
            await inner(scope, receive, send)
        else:
            await _refuse(send, 400, "The Content-Type header can't be read; send UTF-8.")

    return guarded


def small_bodies(inner: Application) -> Application:
    """Refuses a large request unread: Django would spool all of it to disk first."""

    async def guarded(scope: Any, receive: Receive, send: Send) -> None:
        is_import = scope["path"] == "/games/import/"
        limit = limits.IMPORT_BYTES if is_import else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        received = 0

        async def refuse() -> None:
            await _refuse(send, 413, f"The request is over the limit of {limit} bytes.")

        async def counted() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
            await refuse()
            return {"type": "http.disconnect"}

        if int(dict(scope["headers"]).get(b"content-length", 0)) > limit:
            await refuse()
        else:
            await inner(scope, counted, send)

    return guarded


async def _refuse(send: Send, status: int, reason: str) -> None:
    headers = [(b"content-type", b"text/plain"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": f"{reason}\n".encode()})
