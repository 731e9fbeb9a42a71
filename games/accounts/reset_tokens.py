"""The key in a reset link. allauth loads this while it imports its forms, so it can't use them."""

from typing import Any

from django.contrib.auth.tokens import PasswordResetTokenGenerator


class ResetTokens(PasswordResetTokenGenerator):
    """Makes keys that end with a sign-in, a new password, or any change to the email addresses."""

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        # With their ids, so that going back to an address doesn't revive its links.
        addresses = list(user.emailaddress_set.order_by("pk").values_list("pk", "email"))
        # Staff who kept a player's link must not get in with it once that player is staff.
        return f"{super()._make_hash_value(user, timestamp)}|{user.is_staff}|{addresses}"
