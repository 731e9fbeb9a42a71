"""The query strings of the pages that list things."""

from typing import Any

from django import forms

from games.forms.base import OneOf, daily_day_field, page_field, variant_fields
from games.kinds import KINDS, home_kind, shuffled_variants
from games.kinds.ranking import Period
from games.models import Origin, Status


class VariantFilter(forms.Form):
    page = page_field()

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields.update(variant_fields(KINDS.values()))


class LeaderboardFilter(VariantFilter):
    period = OneOf(Period.values, default=Period.ALL)
    games = OneOf(["unassisted", "all"], default="unassisted")
    deal = OneOf([Origin.RANDOM, Origin.WINNABLE], default=Origin.RANDOM)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        measures = {
            measure.id: None
            for kind in KINDS.values()
            for variant in kind.variants
            for measure in (*variant.measures, *kind.measures)
        }
        self.fields["kind"] = OneOf(KINDS, default=home_kind().id)
        self.fields["board"] = OneOf(measures, default="")


class PlayerFilter(VariantFilter):
    result = OneOf([Status.WON, Status.LOST], default="")

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        modes = [*(variant.id for variant in shuffled_variants()), *KINDS]
        self.fields["mode"] = OneOf(modes, default="")


class DailyFilter(VariantFilter):
    day = daily_day_field()


class FramesFilter(forms.Form):
    since = forms.IntegerField(required=False, min_value=0, max_value=10**6, initial=0)
