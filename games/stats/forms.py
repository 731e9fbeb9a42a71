"""The query string of a leaderboard."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from games.kinds import KINDS, all_variants
from games.kinds.base import Variant
from games.kinds.ranking import Period
from games.models import Origin
from games.web.forms import VariantForm, choice_field, page_field


class LeaderboardFilter(VariantForm):
    refusal = _("%(name)s has no leaderboard.")

    page = page_field()
    period = choice_field(Period.values, default=Period.ALL)
    games = choice_field(["unassisted", "all"], default="unassisted")
    deal = choice_field([Origin.RANDOM, Origin.WINNABLE], default=Origin.RANDOM)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        measures = {
            measure.id: None
            for kind in KINDS.values()
            for variant in kind.variants
            for measure in (*variant.measures, *kind.measures)
        }
        self.fields["board"] = choice_field(measures, default="")

    def served(self) -> list[Variant]:
        return [variant for variant in all_variants() if variant.measures]
