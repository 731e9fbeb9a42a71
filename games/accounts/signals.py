"""What follows a sign-in, a sign-out or a new password, whichever page it happens on."""

from typing import Any

from allauth.account.signals import password_reset
from allauth.core import ratelimit
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from games import push, sessions
from games.accounts.services import players
from games.imports import owners
from games.models import Player
from games.preferences.cookies import chosen_preferences
from games.preferences.services import save_preferences


@receiver(user_logged_in)
def keep_what_the_guest_had(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    owners.note_sign_in(request.session)
    if guest_id := request.session.pop(sessions.GUEST_KEY, None):
        players.adopt_guest(guest_id=guest_id, player_id=user.pk)
    chosen = chosen_preferences(request) | user.preferences
    if chosen != user.preferences:
        save_preferences(player_id=user.pk, preferences=chosen)


@receiver(user_logged_out)
def close_this_browsers_sockets(request: HttpRequest, user: Player | None, **kwargs: Any) -> None:
    if user and (session_key := request.session.session_key):
        # Ended first, or a socket could reconnect before Django gets to it.
        request.session.flush()
        push.close_sockets(user.pk, session_key)


@receiver(post_save, sender=Player)
def close_sockets_on_a_new_password(instance: Player, created: bool, **kwargs: Any) -> None:
    # Django's own mark of a password that was set and not yet saved.
    if not created and getattr(instance, "_password", None) is not None:
        push.close_sockets(instance.pk)


@receiver(password_reset)
def lift_the_lockout(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    """Forgets the failed sign-ins under this name.

    allauth does so only for email addresses, and players sign in by name.
    """
    ratelimit.clear(request, action="login_failed", key=user.username.lower())
