"""Fields and forms that several features share."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.kinds import KINDS, all_variants, title_of
from games.kinds.base import Variant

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


def page_field() -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=1, max_value=MAX_PAGE, initial=1)


class VariantForm(forms.Form):
    """Reads a variant of any game from `variant`, or else from `kind` and options like `draw`."""

    refusal = _("%(name)s is not offered here.")

    offered: list[Variant]
    """Those that it serves, in the game that was named if one was."""
    named: Variant | None
    """None if the fields name at most a game."""

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        values = {"kind": list(KINDS), "variant": [variant.id for variant in all_variants()]}
        for kind in KINDS.values():
            for name, taken in kind.options.items():
                values.setdefault(name, []).extend(taken)
        self.fields.update({name: choice_field(each, default="") for name, each in values.items()})

    def served(self) -> list[Variant]:
        """The variants that may be chosen. Any other is refused."""
        return all_variants()

    @property
    def variant(self) -> Variant:
        return self.named or self.offered[0]

    def clean(self) -> None:
        if self.errors:
            return
        kind, self.named = self.cleaned_data["kind"], self._find()
        if self.named and kind not in ("", self.named.kind):
            message = gettext("%(variant)s is not a variant of %(game)s.")
            names = {"variant": self.named.name, "game": KINDS[kind].name}
            raise forms.ValidationError({"variant": message % names})
        self.offered = [variant for variant in self.served() if kind in ("", variant.kind)]
        if self.named and self.named not in self.offered:
            raise forms.ValidationError({"variant": self.refusal % {"name": title_of(self.named)}})
        if not self.offered:
            raise forms.ValidationError({"kind": self.refusal % {"name": KINDS[kind].name}})

    def _find(self) -> Variant | None:
        data = self.cleaned_data
        if data["variant"]:
            return next(variant for variant in all_variants() if variant.id == data["variant"])
        kinds = [kind for kind in KINDS.values() if data["kind"] in ("", kind.id)]
        given = [name for kind in kinds for name in kind.options if data[name]]
        found = next(filter(None, (kind.choose(data) for kind in kinds)), None)
        if given and not found:
            raise forms.ValidationError({given[-1]: gettext("No variant has these options.")})
        return found
