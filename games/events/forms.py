"""The forms that make an event, and that its host uses."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import limits
from games.kinds import KINDS, winnable_variants
from games.kinds.base import Variant
from games.models import Pace
from games.web.forms import VariantForm, choice_field

SEPARATORS = {"comma": ",", "semicolon": ";"}


class EventForm(VariantForm):
    refusal = _("%(name)s has no events.")

    title = forms.CharField()
    rounds = forms.IntegerField(min_value=1, max_value=limits.ROUNDS_AN_EVENT)
    pace = choice_field(Pace.values, default=Pace.LIVE)
    minutes = forms.IntegerField(required=False, min_value=1, max_value=limits.MINUTES_A_ROUND)
    level = forms.CharField(required=False, initial="")
    club = forms.CharField(required=False, initial="")
    starts = choice_field(["today", "tomorrow"], default="today")

    def served(self) -> list[Variant]:
        return winnable_variants()

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data, levels = self.cleaned_data, ("any", *self.variant.levels)
        data["minutes"] = data["minutes"] or KINDS[self.variant.kind].usual_race_minutes
        if data["level"] == "any":
            data["level"] = ""
        elif data["level"] and data["level"] not in levels:
            message = gettext("Choose one of: %(values)s.")
            self.add_error("level", message % {"values": ", ".join(levels)})


class RoundForm(forms.Form):
    round = forms.IntegerField(required=False, min_value=1, max_value=limits.ROUNDS_AN_EVENT)
    """The one that the page meant, so that a press on a stale page does nothing."""


class EntrantForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=10**9)


class CsvFilter(forms.Form):
    separator = choice_field(SEPARATORS, default="")
