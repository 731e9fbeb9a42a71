"""Turning a request down, and putting the engine's sentences in the visitor's language."""

from enum import StrEnum

from django.db import InterfaceError, InternalError, OperationalError
from django.utils.translation import gettext

from engine.text import Text

CANNOT_SAVE = Text("The site can’t save just now. Your game is safe; try again soon.")
OUTAGES = (OperationalError, InterfaceError, InternalError)
"""The database's own failures. PostgreSQL reports being read-only as an internal error."""
STILL_PLAYING = Text(
    "You have a game in progress on this deal. Finish it first, or take a hint at its table."
)
SEALED = Text("This deal is still being played for a rank. Try again once it has closed.")
ALREADY_WON = Text("The game was already won at that point.")
BANNED = Text("You are banned from this site.")


class Code(StrEnum):
    MALFORMED = "malformed"
    ILLEGAL = "illegal"
    STALE = "stale"
    FINISHED = "finished"
    FORBIDDEN = "forbidden"
    BUSY = "busy"
    UNCONFIRMED = "unconfirmed"
    MISSING = "missing"
    OTHER_OWNER = "other_owner"


class RequestError(Exception):
    """A refusal, which changed nothing. `version` is the game's, if the sender may know it."""

    def __init__(self, code: Code, reason: Text, version: int | None = None) -> None:
        super().__init__(str(reason))
        self.code = code
        self.reason = reason
        self.version = version


def say(text: Text) -> str:
    return text.render(gettext)
