"""Choosing a day's deal."""

from datetime import date

from django import forms
from django.utils.translation import gettext_lazy as _

from games import policy
from games.daily.selectors import first_day
from games.kinds import daily_variants
from games.kinds.base import Variant
from games.web.forms import VariantForm, page_field


def daily_day_field() -> forms.DateField:
    return forms.DateField(required=False, input_formats=["%Y-%m-%d"], validators=[_has_a_daily])


def _has_a_daily(day: date) -> None:
    if not first_day() <= day <= policy.today():
        message = _("Daily deals run from %(first)s to today.")
        raise forms.ValidationError(message, params={"first": first_day()})


class DailyFilter(VariantForm):
    refusal = _("%(name)s has no daily deal.")

    day = daily_day_field()
    page = page_field()

    def served(self) -> list[Variant]:
        return daily_variants()
