"""What a client may ask of a game: a move, or one of the engine's words."""

from enum import StrEnum
from typing import NamedTuple

from engine.play import words

DEAL = "deal"
UNDO, REDO, RESTART, RESIGN = words.UNDO, words.REDO, words.RESTART, words.RESIGN
HINT, CHECK, QUESTIONS = words.HINT, words.CHECK, words.QUESTIONS
LOOK, PAUSE, RESUME, WORDS = words.LOOK, words.PAUSE, words.RESUME, words.WORDS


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
