"""The query strings of the pages of numbered deals."""

from typing import Any

from games.deals.forms import NumberField
from games.kinds.base import Kind
from games.web.forms import VariantForm, choice_field, page_field


class NumberFilter(VariantForm):
    page = page_field()
    games = choice_field(["unassisted", "all"], default="unassisted")

    def __init__(self, kind: Kind, data: Any) -> None:
        super().__init__(data.dict() | {"kind": kind.id})
        self.fields["number"] = NumberField(kind)
        self.fields["from"] = NumberField(kind)
