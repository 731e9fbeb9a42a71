from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.utils.translation import gettext

from games.kinds import KINDS, home_kind
from games.kinds.base import Kind, Variant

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


def choice_field(values: Iterable[str], *, default: str | None = None) -> forms.ChoiceField:
    """One of a few words. Required, unless it has a default."""
    choices = [(value, value) for value in values]
    return forms.ChoiceField(choices=choices, required=default is None, initial=default)


def variant_fields(kinds: Iterable[Kind]) -> dict[str, forms.Field]:
    """What `Kind.choose` reads: a variant's id, and each option."""
    values: dict[str, list[str]] = {"variant": []}
    for kind in kinds:
        for name, taken in {"variant": list(kind.by_id), **kind.options}.items():
            values.setdefault(name, []).extend(taken)
    return {name: choice_field(dict.fromkeys(taken), default="") for name, taken in values.items()}


def page_field() -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=1, max_value=MAX_PAGE, initial=1)


class VariantFilter(forms.Form):
    page = page_field()

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields.update(variant_fields(KINDS.values()))


class VariantForm(forms.Form):
    """Gives `variant`, one of the home page's game."""

    needs_winnable_deals = True
    variant: Variant

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields.update(variant_fields([home_kind()]))

    def clean(self) -> None:
        self.variant = home_kind().choose(self.cleaned_data) or home_kind().variants[0]
        if self.needs_winnable_deals and not self.variant.has_winnable_deals:
            raise forms.ValidationError(
                gettext("%(variant)s has random deals only.") % {"variant": self.variant.name}
            )
