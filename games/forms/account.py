from typing import Any

from django import forms
from django.utils.translation import gettext

from games import preferences
from games.forms.base import OneOf
from games.models import Player


class PreferencesForm(forms.Form):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        for name, values in preferences.CHOICES.items():
            self.fields[name] = OneOf(values, default="")


class DeleteAccountForm(forms.Form):
    password = forms.CharField(strip=False)

    def __init__(self, player: Player, data: Any = None) -> None:
        super().__init__(data)
        self.player = player

    def clean_password(self) -> None:
        if not self.player.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(gettext("That is not your password."))
