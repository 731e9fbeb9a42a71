"""Cards as the server first draws them. `static/js/cards/` takes over from there."""

from collections.abc import Iterable
from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, pgettext

from engine.cards import name
from engine.contract import Json
from games.refusals import say

register = template.Library()


@register.simple_tag
def pile(hidden: int, cards: Iterable[str]) -> str:
    """Some cards face down, then these face up."""
    return mark_safe("".join(_markup(card, get_language()) for card in [*[None] * hidden, *cards]))


@cache
def _markup(card: str | None, language: str | None) -> str:
    return render_to_string("cards/card.html", {"card": card and _face(card)}).strip()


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
