"""The Klondike board as the server first draws it. `static/js/klondike/` takes over from there."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, pgettext

from engine.cards import RANKS, SUITS, name
from engine.contract import Json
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

    def pile(hidden: int, cards: Iterable[str]) -> str:
        shown = [*[None] * hidden, *cards]
        return mark_safe("".join(_markup(card, get_language()) for card in shown))

    return {
        "draw": view["draw"],
        "stock": pile(view["stock"], ()),
        "waste": pile(view["waste_size"] - len(view["waste"]), view["waste"]),
        "foundations": [
            (suit, pile(0, (rank + suit for rank in RANKS[:height])))
            for suit, height in view["foundations"].items()
        ],
        "columns": [pile(column["hidden"], column["cards"]) for column in tableau],
    }


@cache
def _markup(card: str | None, language: str | None) -> str:
    return render_to_string("klondike/card.html", {"card": card and _face(card)}).strip()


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
