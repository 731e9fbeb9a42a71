"""The forms that make a challenge, and take one up."""

from django import forms

from games.web.forms import VariantForm

MOST_HOURS = 30 * 24


class ChallengeForm(VariantForm):
    needs_winnable_deals = False
    game = forms.UUIDField(required=False)
    hours = forms.IntegerField(required=False, min_value=1, max_value=MOST_HOURS, initial=7 * 24)
    answers = forms.SlugField(required=False, max_length=24)


class AttemptForm(forms.Form):
    challenge = forms.SlugField(max_length=24)
