"""The query string of a leaderboard."""

from typing import Any

from games.kinds import KINDS, home_kind
from games.kinds.ranking import Period
from games.models import Origin
from games.web.forms import OneOf, VariantFilter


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
