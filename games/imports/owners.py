"""The labels by which a shared device keeps its players' games apart.

A label is no credential: it only keeps a game from going to the wrong player.
"""

import hashlib

from django.contrib.sessions.backends.base import SessionBase

from engine.text import Text
from games import sessions
from games.models import Player
from games.refusals import Code, RequestError

GUEST, ACCOUNT = "guest-", "account-"
FORMER = "former_guests"

SOMEONE_ELSES = Text("This game was played by someone else on this device.")


def label_of(player: Player | None) -> str:
    """Holds no name, and outlives a change of name, password or secret key."""
    if player is None:
        return ""
    if player.is_guest:
        return GUEST + player.username.removeprefix(sessions.GUEST_PREFIX)
    identity = f"{player.pk} {player.date_joined.timestamp()}"
    return ACCOUNT + hashlib.sha256(identity.encode()).hexdigest()[:32]


def note_sign_in(session: SessionBase) -> None:
    """Lets the games that the session's guest has yet to send follow them to their account."""
    if guest := sessions.guest_of(session):
        session[FORMER] = label_of(guest)


def former_labels(session: SessionBase) -> list[str]:
    return [session[FORMER]] if FORMER in session else []


def admit(label: str, player: Player | None, session: SessionBase) -> None:
    """Raises `RequestError` unless a game with this label may go to the visitor."""
    if label in ("", label_of(player), *former_labels(session)):
        return
    # A guest who is gone may have become any account, so theirs go to none unasked.
    if (player is None or player.is_guest) and _is_guest_gone(label):
        return
    raise RequestError(Code.OTHER_OWNER, SOMEONE_ELSES)


def _is_guest_gone(label: str) -> bool:
    username = sessions.GUEST_PREFIX + label.removeprefix(GUEST)
    return label.startswith(GUEST) and not Player.objects.named(username).exists()
