"""Who a browser's session belongs to: an account, a guest, or nobody yet."""

import re

from django.contrib import auth
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.http import HttpRequest

from games.models import Player
from games.refusals import OUTAGES

GUEST_KEY = "guest"
"""Guests are not signed in as far as Django goes, so the sign-in and sign-up pages serve them."""


class SessionStore(db.SessionStore):
    """The site's session engine. Stored sessions are signed with this class's name."""

    def _validate_session_key(self, key: str | None) -> bool:
        """A cookie can hold any character, and the database can't."""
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
    """Read afresh, with Django's own checks on the password and on bans."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = auth.get_user(request)
    return user if isinstance(user, Player) else guest_of(request.session)


def is_banned(session: SessionBase) -> bool:
    """Django takes a banned account for nobody, which would leave its player with no reason."""
    player_id = session.get(GUEST_KEY) or session.get(auth.SESSION_KEY)
    return (
        player_id is not None
        and Player.objects.filter(pk=player_id, is_active=False, departure=None).exists()
    )
