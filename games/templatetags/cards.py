"""Cards as the server first draws them. `static/js/cards/` takes over from there."""

from functools import cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, pgettext

from engine.cards import name
from engine.contract import Json
from games.kinds import KINDS
from games.kinds.piles import Pile
from games.refusals import say

register = template.Library()


@register.inclusion_tag("cards/piles.html")
def piles(kind: str, board: Json | None) -> dict[str, Any]:
    """Draws the piles of a board or, with none, of a table that waits for its deal."""
    laid = KINDS[kind].piles(board["view"] if board else None)
    return {"piles": [(pile, index_of(pile.rank), _cards(pile)) for pile in laid]}


def _cards(pile: Pile) -> str:
    cards = [*[None] * pile.hidden, *pile.cards]
    return mark_safe("".join(_markup(card, get_language()) for card in cards))


@cache
def _markup(card: str | None, language: str | None) -> str:
    return render_to_string("cards/card.html", {"card": card and _face(card)}).strip()


def _face(card: str) -> Json:
    rank, suit = card[0], card[1]
    return {
        "code": card,
        "rank": rank,
        "suit": suit,
        "index": index_of(rank),
        "name": say(name(card)),
    }


def index_of(rank: str) -> str:
    indices = {
        "T": "10",
        "J": pgettext("card index", "J"),
        "Q": pgettext("card index", "Q"),
        "K": pgettext("card index", "K"),
    }
    return indices.get(rank, rank)
