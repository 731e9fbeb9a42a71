"""The Klondike board as the server first draws it. `static/js/klondike/` takes over from there."""

from typing import Any

from django import template
from django.utils.translation import pgettext

from engine.contract import Json
from engine.klondike.cards import RANKS, SUITS, name
from games.refusals import say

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
    covered: list[Json] = [{}] * (view["waste_size"] - len(view["waste"]))
    return {
        "draw": view["draw"],
        "stock": [{}] * view["stock"],
        "waste": [*covered, *map(_face, view["waste"])],
        "foundations": [
            (suit, [_face(rank + suit) for rank in RANKS[:height]])
            for suit, height in view["foundations"].items()
        ],
        "columns": [[{}] * column["hidden"] + [*map(_face, column["cards"])] for column in tableau],
    }


def _face(card: str) -> Json:
    indices = {
        "T": "10",
        "J": pgettext("card index", "J"),
        "Q": pgettext("card index", "Q"),
        "K": pgettext("card index", "K"),
    }
    rank, suit = card[0], card[1]
    return {
        "code": card,
        "rank": rank,
        "suit": suit,
        "index": indices.get(rank, rank),
        "name": say(name(card)),
    }
