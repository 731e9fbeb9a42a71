"""Password hashes take 100 MB each, so a process makes one at a time, and addresses take turns."""

from contextvars import ContextVar

from django.contrib.auth.hashers import Argon2PasswordHasher

from engine.text import Text
from games.turns import Turns

WAITING_AN_ADDRESS = 50
"""Room for a whole class to press the button together."""
WAITING = 250

CROWDED = Text("Too many people are signing in at once. Try again in a moment.")

asker: ContextVar[str] = ContextVar("asker", default="")
"""The address of the request being served."""


TURNS = Turns(WAITING_AN_ADDRESS, WAITING, CROWDED)


class QueuedArgon2(Argon2PasswordHasher):
    """Django's own hashes. Every check or change of a password comes through here."""

    def encode(self, password: str, salt: str) -> str:
        with TURNS.take(asker.get()):
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with TURNS.take(asker.get()):
            return super().verify(password, encoded)
