from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.utils.translation import gettext_lazy as _

from engine.klondike.deal import DRAWS

MAX_PAGE = 100_000


def cleaned(form: forms.Form) -> dict[str, Any]:
    """The form's values, with defaults for blanks, or a 400 that names each field at fault."""
    if not form.is_valid():
        raise BadRequest(
            " ".join(
                f"{name}: {error}" if name in form.fields else str(error)
                for name, errors in form.errors.items()
                for error in errors
            )
        )
    return {
        name: form.fields[name].initial if value in (None, "") else value
        for name, value in form.cleaned_data.items()
    }


class OneOf(forms.CharField):
    """One of a few words. Required, unless it has a default."""

    LISTED_AT_MOST = 9

    def __init__(self, values: Iterable[str], *, default: str | None = None) -> None:
        super().__init__(required=default is None, initial=default)
        self.values = list(values)

    def validate(self, value: str) -> None:
        super().validate(value)
        if not value or value in self.values:
            return
        if len(self.values) > self.LISTED_AT_MOST:
            raise forms.ValidationError(_("There is none by that name."))
        raise forms.ValidationError(
            _("Choose one of: %(values)s."), params={"values": ", ".join(self.values)}
        )


def draw_field(*, default: str) -> OneOf:
    return OneOf(map(str, DRAWS), default=default)


def page_field() -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=1, max_value=MAX_PAGE, initial=1)


def day_field() -> forms.DateField:
    return forms.DateField(required=False, input_formats=["%Y-%m-%d"])
