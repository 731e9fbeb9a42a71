"""The forms that make a race, add its bots, and choose a page of the ratings."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import limits
from games.kinds import KINDS, winnable_variants
from games.kinds.base import Variant
from games.models import Strength
from games.web.forms import VariantForm, choice_field, page_field


def strength_field() -> forms.ChoiceField:
    return choice_field(Strength.values, default=Strength.MEDIUM)


class RaceVariantForm(VariantForm):
    refusal = _("%(name)s has no races.")

    def served(self) -> list[Variant]:
        return winnable_variants()


class RatingsFilter(RaceVariantForm):
    page = page_field()


class RaceForm(RaceVariantForm):
    minutes = forms.IntegerField(required=False)
    bots = forms.IntegerField(
        required=False, min_value=0, max_value=limits.SEATS_A_RACE - 1, initial=0
    )
    strength = strength_field()
    against = choice_field(Strength.values, default="")
    """One bot of this strength, and a start at once."""

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        kind, data = KINDS[self.variant.kind], self.cleaned_data
        if data["minutes"] is None:
            data["minutes"] = kind.usual_race_minutes
        elif data["minutes"] not in kind.race_minutes:
            message = gettext("Choose one of: %(values)s.")
            self.add_error("minutes", message % {"values": ", ".join(map(str, kind.race_minutes))})


class BotForm(forms.Form):
    strength = strength_field()
    remove = forms.IntegerField(required=False, min_value=1, max_value=30_000)
    against = choice_field(Strength.values, default="")
