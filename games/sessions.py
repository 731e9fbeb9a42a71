"""Who a browser's session belongs to: an account, a guest, or nobody yet."""

import re
import secrets
import zlib
from typing import Any

from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.core import signing
from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.utils import timezone
from django.utils.encoding import force_str

from games.models import Chore, Player, Task
from games.refusals import OUTAGES

GUEST_KEY = "guest"
"""Guests are not signed in as far as Django goes, so the sign-in and sign-up pages serve them."""
GUEST_PREFIX = "guest~"
"""No account's name can hold a tilde."""


class _AnySignature(signing.Signer):
    def unsign(self, signed_value: str) -> str:
        return signed_value.partition(self.sep)[0]


class SessionStore(db.SessionStore):
    """The site's session engine."""

    def decode(self, session_data: str | bytes) -> dict[str, Any]:
        """Reads a stored session, whichever secret key signed it.

        A guest's session is their only way to their games, so it must outlive the key. The browser
        holds only a random id, and whoever can write these rows can write any other. A new key
        still signs accounts out, through Django's check on the password.
        """
        try:
            return dict(_AnySignature().unsign_object(force_str(session_data)))
        except (ValueError, zlib.error):
            return {}

    def _validate_session_key(self, key: str | None) -> bool:
        """Accepts only letters and digits, as a cookie can hold what the database can't."""
        return bool(key and re.fullmatch(r"[a-z0-9]{8,40}", key))

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError as error:
            # Django takes any failure to mean that the visitor signed out meanwhile.
            if isinstance(error.__context__, OUTAGES):
                raise error.__context__ from None
            raise


def guest_of(session: SessionBase) -> Player | None:
    guest_id = session.get(GUEST_KEY)
    return Player.objects.filter(pk=guest_id, is_guest=True).first() if guest_id else None


def player_of(session_key: str) -> Player | None:
    """The session's player, read afresh with Django's own checks on the password and on bans."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = auth.get_user(request)
    return user if isinstance(user, Player) else guest_of(request.session)


def is_banned(session: SessionBase) -> bool:
    """Whether the session's player is banned. Django alone would take them for signed out."""
    player_id = session.get(GUEST_KEY) or session.get(auth.SESSION_KEY)
    leaving = Chore.objects.filter(task=Task.DEPART, player=OuterRef("pk"))
    banned = Player.objects.filter(~Exists(leaving), is_active=False)
    return player_id is not None and banned.filter(pk=player_id).exists()


def create_guest() -> Player:
    return Player.objects.create(
        username=GUEST_PREFIX + secrets.token_hex(8),
        password=make_password(None),
        is_guest=True,
        last_login=timezone.now(),
    )
