import logging
from http import HTTPStatus
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.core.cache import cache
from django.db import IntegrityError, transaction
from django.forms import ValidationError
from django.http import HttpRequest
from django.shortcuts import render
from django.utils.translation import gettext, gettext_lazy

from games.accounts.forms import NAME_TAKEN, check_username
from games.accounts.services import invitations
from games.models import Player
from games.web import visitor

logger = logging.getLogger(__name__)

_MAIL_FAILED = "mail-failed"
_SENT_TO = "confirmation_sent_to"
"""In the session, so that a page says "we sent" only of a link that did leave."""


def mail_is_failing() -> bool:
    return bool(cache.get(_MAIL_FAILED))


def _require_mail() -> None:
    if not settings.SENDS_MAIL:
        raise ValidationError(gettext("This site sends no email."))


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": gettext_lazy("That username and password don’t match."),
        "username_taken": NAME_TAKEN,
    }

    def clean_username(self, username: str, shallow: bool = False) -> Any:
        check_username(username)
        return super().clean_username(username, shallow)

    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Any:
        """Saves the new account, and uses its invitation.

        The name may have been taken, or the invitation used up, while the password was hashed.
        """
        super().save_user(request, user, form, commit=False)
        try:
            with transaction.atomic():
                if form.invitation and not invitations.use_once(form.invitation):
                    raise ValidationError(gettext("This invitation has just run out."))
                user.save()
        except IntegrityError:
            raise ValidationError({"username": NAME_TAKEN}) from None
        return user

    def set_password(self, user: Player, password: str) -> None:
        """Saves the new password alone.

        Saving every field would undo a ban made while the password waited to be hashed.
        """
        user.set_password(password)
        user.save(update_fields=["password"])

    def respond_user_inactive(self, request: HttpRequest, user: Player) -> Any:
        if settings.MEMBERS_ONLY:  # The page's own address is closed.
            return render(request, "account/account_inactive.html", status=HTTPStatus.FORBIDDEN)
        return super().respond_user_inactive(request, user)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Counts failed sign-ins by the name alone.

        allauth adds the Host header, so each spelling of it would get guesses of its own.
        """
        return str(credentials.get("email", credentials.get("username", ""))).lower()

    def can_delete_email(self, email_address: Any) -> bool:
        return True

    def clean_email(self, email: str) -> str:
        _require_mail()
        return email

    def format_email_subject(self, subject: str) -> str:
        return f"[{settings.SITE_NAME}] {subject}"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        _require_mail()
        try:
            super().send_mail(template_prefix, email, context)
        except (OSError, ValueError) as error:  # The latter is a name that can't be encoded.
            logger.error("An email could not be sent; check EMAIL_URL: %s", error)
            cache.set(_MAIL_FAILED, True, None)
            unsent = gettext("We could not send the email. Try again later.")
            raise ValidationError(unsent) from None
        cache.delete(_MAIL_FAILED)

    def send_confirmation_mail(self, request: HttpRequest, confirmation: Any, signup: bool) -> None:
        """Sends the link, within a limit. A mail server that is down must not stop a sign-up."""
        email = confirmation.email_address.email
        limit = {"action": "send_confirmation", "key": f"{visitor.address(request)} {email}"}
        if not ratelimit.consume(request, **limit):
            wait = gettext("Too many links were asked for. Try again in a few minutes.")
            messages.error(request, wait)
            return
        try:
            super().send_confirmation_mail(request, confirmation, signup)
        except ValidationError as error:
            request.session.pop(_SENT_TO, None)
            messages.error(request, error.message)
            ratelimit.clear(request, **limit)
        else:
            request.session[_SENT_TO] = email
            messages.info(request, gettext("We have sent a link to %(email)s.") % {"email": email})
