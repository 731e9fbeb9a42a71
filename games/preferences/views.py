"""Saving the preferences that a visitor changes."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.preferences import choices
from games.preferences.cookies import remember
from games.web.forms import choice_field, cleaned


class PreferencesForm(forms.Form):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        for name, values in choices.settable().items():
            self.fields[name] = choice_field(values, default="")


@require_POST
def save(request: HttpRequest) -> HttpResponse:
    response = HttpResponse(status=204)
    remember(request, response, cleaned(PreferencesForm(request.POST)))
    return response
