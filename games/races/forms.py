"""The forms that make a race, and add its bots."""

from django import forms

from games import limits
from games.models import Strength
from games.web.forms import VariantForm, choice_field

MINUTES = ("5", "10", "15")


def strength_field() -> forms.ChoiceField:
    return choice_field(Strength.values, default=Strength.MEDIUM)


class RaceForm(VariantForm):
    minutes = choice_field(MINUTES, default="10")
    bots = forms.IntegerField(
        required=False, min_value=0, max_value=limits.SEATS_A_RACE - 1, initial=0
    )
    strength = strength_field()
    against = choice_field(Strength.values, default="")
    """One bot of this strength, and a start at once."""


class BotForm(forms.Form):
    strength = strength_field()
    remove = forms.IntegerField(required=False, min_value=1, max_value=30_000)
    against = choice_field(Strength.values, default="")
