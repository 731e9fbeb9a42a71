"""The forms that make a challenge, and take one up."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.kinds import KINDS, shuffled_variants
from games.kinds.base import Variant
from games.web.forms import VariantForm, choice_field

MOST_HOURS = 30 * 24


class ChallengeForm(VariantForm):
    refusal = _("%(name)s has no challenges.")

    game = forms.UUIDField(required=False)
    hours = forms.IntegerField(required=False, min_value=1, max_value=MOST_HOURS, initial=7 * 24)
    answers = forms.SlugField(required=False, max_length=24)
    friend = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    to = forms.CharField(required=False, max_length=24)

    def served(self) -> list[Variant]:
        return [variant for variant in shuffled_variants() if KINDS[variant.kind].progress]


class AttemptForm(forms.Form):
    challenge = forms.SlugField(max_length=24)
    ranked = forms.BooleanField(required=False)
    """Whether the page promised an attempt, so that practice would be a surprise."""


class TakingForm(forms.Form):
    take = choice_field(["all", "none"])
