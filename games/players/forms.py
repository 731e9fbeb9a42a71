"""The query string of a player's page."""

from typing import Any

from games.kinds import KINDS, shuffled_variants
from games.models import Status
from games.web.forms import VariantForm, choice_field, page_field


class PlayerFilter(VariantForm):
    page = page_field()
    result = choice_field([Status.WON, Status.LOST], default="")

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        played = [*(variant.id for variant in shuffled_variants()), *KINDS]
        self.fields["history"] = choice_field(played, default="")
