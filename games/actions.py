"""The actions that every game shares. Any other action is a move."""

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

QUESTIONS = frozenset((HINT, CHECK))
WORDS = frozenset((UNDO, REDO, RESTART, RESIGN, LOOK)) | QUESTIONS


class Request(NamedTuple):
    id: str | int
    version: int
    action: str
