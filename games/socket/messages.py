"""Reading what a client sends, and the shapes of the replies. See `docs/interfaces.md`."""

import json
from typing import Any

from django.utils import translation

from engine.contract import Json
from engine.text import Text
from games import actions, limits, metrics
from games.actions import Ask, Request
from games.refusals import Code, RequestError, say

MAX_ID_LENGTH = 64
MAX_NUMBER = 2**53

Ack = str | int | None

TOO_LARGE = Text("A message can’t be over %(most)s bytes.", most=limits.FRAME_BYTES)


def _read_object(frame: str | None) -> Json:
    if frame is None:
        raise RequestError(Code.MALFORMED, Text("A message must be UTF-8 text, not binary."))
    try:
        message = json.loads(frame)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise RequestError(Code.MALFORMED, Text("A message must be a JSON object."))
    return message


def _read_id(message: Json) -> str | int:
    id_: Any = message.get("id")
    if isinstance(id_, str) and 0 < len(id_) <= MAX_ID_LENGTH and id_.isprintable():
        return id_
    if _is_count(id_):
        return int(id_)
    raise RequestError(
        Code.MALFORMED,
        Text(
            "“id” must be a whole number, or text of 1 to %(most)s characters.", most=MAX_ID_LENGTH
        ),
    )


def ack_of(frame: str | None) -> Ack:
    """The `id` to refuse a frame under, if it has a readable one."""
    try:
        return _read_id(_read_object(frame))
    except RequestError:
        return None


def read_request(frame: str | None) -> Request:
    """Reads a frame, or raises `RequestError`. `frame` is None for one that isn't text."""
    message = _read_object(frame)
    version: Any = message.get("version")
    action = message.get("action")
    if not _is_count(version):
        raise RequestError(Code.MALFORMED, Text("“version” must be a whole number, 0 or more."))
    if not isinstance(action, str):
        raise RequestError(Code.MALFORMED, Text("“action” must be text."))
    ask = message.get("ask", Ask.NEVER)
    if ask not in list(Ask):
        raise RequestError(
            Code.MALFORMED, Text("“ask” must be one of: %(all)s.", all=", ".join(Ask))
        )
    safe = message.get("safe", False)
    if not isinstance(safe, bool):
        raise RequestError(Code.MALFORMED, Text("“safe” must be true or false."))
    word = action.strip().lower()
    action = word if word in actions.WORDS else action
    return Request(_read_id(message), version, action, Ask(ask), safe)


def refused(refusal: RequestError, ack: Ack, version: int | None, language: str) -> Json:
    metrics.count_refusal(refusal.code)
    return {
        "type": "refused",
        "ack": ack,
        "code": refusal.code.value,
        "message": in_language(refusal.reason, language),
        "version": version if refusal.version is None else refusal.version,
    }


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < MAX_NUMBER


def in_language(text: Text, language: str) -> str:
    with translation.override(language):
        return say(text)
