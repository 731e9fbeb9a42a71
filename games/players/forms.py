"""The query string of a player's page."""

from typing import Any

from games.kinds import KINDS, shuffled_variants
from games.models import Status
from games.web.forms import VariantFilter, choice_field


class PlayerFilter(VariantFilter):
    result = choice_field([Status.WON, Status.LOST], default="")

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        modes = [*(variant.id for variant in shuffled_variants()), *KINDS]
        self.fields["mode"] = choice_field(modes, default="")
