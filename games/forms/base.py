from collections.abc import Iterable
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.utils.translation import gettext_lazy as _

from games import policy
from games.kinds.base import Kind
from games.selectors.daily import first_day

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


def variant_fields(kinds: Iterable[Kind]) -> dict[str, forms.Field]:
    """What `Kind.choose` reads: a variant's id, and each option."""
    values: dict[str, list[str]] = {"variant": []}
    for kind in kinds:
        for name, taken in {"variant": list(kind.by_id), **kind.options}.items():
            values.setdefault(name, []).extend(taken)
    return {name: OneOf(dict.fromkeys(taken), default="") for name, taken in values.items()}


def page_field() -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=1, max_value=MAX_PAGE, initial=1)


def daily_day_field() -> forms.DateField:
    return forms.DateField(required=False, input_formats=["%Y-%m-%d"], validators=[_has_a_daily])


def _has_a_daily(day: date) -> None:
    if not first_day() <= day <= policy.today():
        message = _("Daily deals run from %(first)s to today.")
        raise forms.ValidationError(message, params={"first": first_day()})
