"""The address of a page's picture, for `og:image`."""

from html import unescape

from django import template
from django.conf import settings
from django.template.context import Context
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext

from engine.cards import SUITS
from engine.contract import Json
from engine.registry import GAMES
from games.kinds import KINDS
from games.kinds.base import Kind
from games.models import Position
from games.previews.preview import FACE_DOWN, Preview
from games.templatetags.cards import index_of

register = template.Library()


@register.simple_tag(takes_context=True)
def preview(
    context: Context,
    *words: object,
    kind: str = "",
    view: Json | None = None,
    is_won: bool = False,
) -> str:
    """Takes a heading and lines, none with a player's name, and a `view` only if it is public.

    With no words it gives those of the page's game, or of the site.
    """
    if settings.MEMBERS_ONLY:  # A chat app could fetch no other.
        return static("icons/icon-512.png")
    declared = KINDS.get(kind or context.get("page_kind") or "")
    if not words and declared:
        words = (declared.name, declared.tagline)
        if declared.has_cards and not declared.hides_cards:
            declared = None  # Card backs would give the wrong idea of it.
    elif not words:
        words = (gettext("Solitaire"), gettext("Daily deals, races, replays and a solver."))
    heading, *lines = (unescape(str(each)) for each in words if each)
    return reverse("preview", args=[_with_art(heading, lines, declared, view, is_won).token()])


def _with_art(
    heading: str, lines: list[str], kind: Kind | None, view: Json | None, is_won: bool
) -> Preview:
    if kind and kind.holes:
        return Preview(heading, lines, "holes", kind.holes(view))
    if kind and view and (laid := [pile for pile in kind.piles(view) if pile.role == "column"]):
        cards = ([FACE_DOWN] * pile.hidden + [*map(_face, pile.cards)] for pile in laid)
        return Preview(heading, lines, "columns", [" ".join(each) for each in cards])
    if kind and kind.columns and not is_won:
        backs = [" ".join([FACE_DOWN] * cards) for cards in kind.columns]
        return Preview(heading, lines, "columns", backs)
    return Preview(heading, lines, "fan", [_face("AK"[is_won] + suit) for suit in SUITS])


def _face(card: str) -> str:
    return index_of(card[0]) + card[1]


@register.filter
def opening(position: Position) -> Json:
    """The view of a training position."""
    rules = GAMES[position.kind]
    return rules.view(rules.start(position.setup))
