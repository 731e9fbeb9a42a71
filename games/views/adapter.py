import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.forms import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from games.models.players import USERNAME_VALIDATORS

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": gettext_lazy("That username and password don’t match.")
    }

    def clean_username(self, username: str, shallow: bool = False) -> Any:
        for validate in USERNAME_VALIDATORS:
            validate(username)
        if username.lower().startswith("bot-"):
            raise ValidationError(gettext("Names that start with “bot-” are kept for demo bots."))
        return super().clean_username(username, shallow)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth adds the Host header, so each spelling of it would get guesses of its own."""
        return str(credentials.get("email", credentials.get("username", ""))).lower()

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A mail server that is down must not stop a sign-up."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("An email could not be sent; check EMAIL_URL: %s", error)
            messages.error(self.request, gettext("We could not send the email. Try again later."))
