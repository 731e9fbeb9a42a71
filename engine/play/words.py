"""The actions that every game shares. Any other action is a move."""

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
