"""A game as a device sends it."""

from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from engine.contract import Json, Rules
from engine.text import Text
from games.kinds.base import Variant
from games.refusals import Code, RequestError


class SentStep(NamedTuple):
    number: int
    """Its place in the list that was sent, from 1."""
    action: str
    at: datetime
    safe: bool | None
    """Whether the moves that risk nothing followed it. None if the device didn't say."""


class Upload(NamedTuple):
    id: UUID
    owner: str
    variant: Variant
    rules: Rules[Any]
    setup: Json
    steps: list[SentStep]
    assisted: bool
    playing_seconds: float | None


class StepRefused(RequestError):
    def __init__(self, code: Code, number: int, reason: Text) -> None:
        super().__init__(code, Text("Step %(number)s: %(reason)s", number=number, reason=reason))
        self.number = number
