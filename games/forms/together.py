"""The forms that make a race or a challenge."""

from typing import Any

from django import forms
from django.utils.translation import gettext

from games import limits
from games.forms.base import OneOf, variant_fields
from games.kinds import home_kind
from games.kinds.base import Variant
from games.models import Strength

MINUTES = ("5", "10", "15")
MOST_HOURS = 30 * 24


def strength_field() -> OneOf:
    return OneOf(Strength.values, default=Strength.MEDIUM)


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


class RaceForm(VariantForm):
    minutes = OneOf(MINUTES, default="10")
    bots = forms.IntegerField(
        required=False, min_value=0, max_value=limits.SEATS_A_RACE - 1, initial=0
    )
    strength = strength_field()
    against = OneOf(Strength.values, default="")
    """One bot of this strength, and a start at once."""


class BotForm(forms.Form):
    strength = strength_field()
    remove = forms.IntegerField(required=False, min_value=1, max_value=30_000)
    against = OneOf(Strength.values, default="")


class ChallengeForm(VariantForm):
    needs_winnable_deals = False
    game = forms.UUIDField(required=False)
    hours = forms.IntegerField(required=False, min_value=1, max_value=MOST_HOURS, initial=7 * 24)
    answers = forms.SlugField(required=False, max_length=24)


class AttemptForm(forms.Form):
    challenge = forms.SlugField(max_length=24)


class WatchForm(forms.Form):
    link = OneOf(["on", "off"])
