"""The Klondike board as the server first draws it. `static/js/klondike/` takes over from there."""

from typing import Any

from django import template

from engine.cards import RANKS, SUITS
from engine.contract import Json
from games.templatetags.cards import pile

register = template.Library()

UNDEALT: Json = {
    "view": {
        "draw": 1,
        "tableau": [],
        "foundations": dict.fromkeys(SUITS, 0),
        "stock": 52,
        "waste": [],
        "waste_size": 0,
    }
}


@register.inclusion_tag("klondike/piles.html")
def klondike_piles(board: Json | None) -> dict[str, Any]:
    view = (board or UNDEALT)["view"]
    tableau = view["tableau"] or [{"hidden": 0, "cards": []}] * 7
    return {
        "draw": view["draw"],
        "count": view["stock"],
        "stock": pile(view["stock"], ()),
        "waste": pile(view["waste_size"] - len(view["waste"]), view["waste"]),
        "foundations": [
            (suit, pile(0, (rank + suit for rank in RANKS[:height])))
            for suit, height in view["foundations"].items()
        ],
        "columns": [pile(column["hidden"], column["cards"]) for column in tableau],
    }
