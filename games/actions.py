"""The actions that every game shares. Any other action is a move."""

from enum import StrEnum
from typing import NamedTuple

DEAL = "deal"
UNDO = "undo"
REDO = "redo"
RESTART = "restart"
RESIGN = "resign"
HINT = "hint"
CHECK = "check"
LOOK = "look"
"""Asks for the current board, whatever the version."""
PAUSE = "pause"
RESUME = "resume"
"""Neither is a step, and both go whatever the version."""

QUESTIONS = frozenset((HINT, CHECK))
WORDS = frozenset((UNDO, REDO, RESTART, RESIGN, LOOK, PAUSE, RESUME)) | QUESTIONS


class Ask(StrEnum):
    """When the sender wants to be asked, and the action refused as `unconfirmed`."""

    NEVER = "never"
    BEFORE_ENDING = "ending"
    BEFORE_ENDING_OR_HELP = "help"


class Request(NamedTuple):
    id: str | int
    version: int
    action: str
    ask: Ask = Ask.NEVER
    safe: bool = False
    """Whether the moves that risk nothing are to follow this one by themselves."""
