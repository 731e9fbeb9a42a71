"""Reporting a game or a text, and renaming a player."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.accounts.forms import check_username
from games.models import Player


class RenameForm(forms.Form):
    username = forms.CharField(label=_("New username"))

    def __init__(self, player: Player, data: Any = None) -> None:
        super().__init__(data, initial={"username": player.username})
        self.player = player

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        check_username(username)
        if username == self.player.username:
            raise forms.ValidationError(gettext("That is their name already."))
        return username


class ReportForm(forms.Form):
    reason = forms.CharField(
        label=_("What is wrong? (optional)"),
        max_length=300,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )


class TextReportForm(ReportForm):
    text = forms.ChoiceField(label=_("Which one?"))
    field_order = ("text", "reason")

    def __init__(self, texts: dict[str, str], data: Any) -> None:
        super().__init__(data)
        self.fields["text"].choices = list(texts.items())  # type: ignore[attr-defined]
