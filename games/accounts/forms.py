from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Player
from games.models.players import USERNAME_VALIDATORS

NAME_TAKEN = _("That username is taken.")


def check_username(username: str) -> None:
    for validate in USERNAME_VALIDATORS:
        validate(username)
    if username.lower().startswith("bot-"):
        raise forms.ValidationError(gettext("Names that start with “bot-” are kept for demo bots."))


class DeleteAccountForm(forms.Form):
    password = forms.CharField(strip=False)

    def __init__(self, player: Player, data: Any = None) -> None:
        super().__init__(data)
        self.player = player

    def clean_password(self) -> None:
        if not self.player.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(gettext("That is not your password."))


class SignUpForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, invitation: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.invitation = invitation
        if not settings.SENDS_MAIL:
            del self.fields["email"]


class AskForResetForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> Any:
        """Finds the accounts that have confirmed this address.

        An address that was never confirmed may be a slip of the finger, and a stranger's.
        """
        email = super().clean_email()
        confirmed = {"emailaddress__email": email.lower(), "emailaddress__verified": True}
        self.users = list(Player.objects.filter(is_active=True, **confirmed))
        return email
