"""The key in a reset link. allauth loads this while it imports its forms, so it can't use them."""

from typing import Any

from django.contrib.auth.tokens import PasswordResetTokenGenerator


class ResetTokens(PasswordResetTokenGenerator):
    """Django's ends with a new password, a new email address or a sign-in."""

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        # Staff who kept a player's link must not get in with it once that player is staff.
        return f"{super()._make_hash_value(user, timestamp)}|{user.is_staff}"
