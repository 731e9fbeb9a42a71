"""The query string of a leaderboard."""

from typing import Any

from games.kinds import KINDS, home_kind
from games.kinds.ranking import Period
from games.models import Origin
from games.web.forms import VariantFilter, choice_field


class LeaderboardFilter(VariantFilter):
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
        self.fields["kind"] = choice_field(KINDS, default=home_kind().id)
        self.fields["board"] = choice_field(measures, default="")
