"""The small cards of a game's `picture.html`, which is SVG on a felt of 160 by 100."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from games.templatetags.cards import index_of

register = template.Library()

FACE_DOWN = "##"
STEP_FACE_DOWN, STEP_FACE_UP = 3.5, 9
_SUITS = {"C": "club", "D": "diamond", "H": "heart", "S": "spade"}
_OUTLINE = 'width="20" height="28" rx="2"'


@register.simple_tag
def picture_pile(x: float, y: float, cards: str) -> str:
    """Fans cards down from a corner. `##` is a back. None is an empty spot."""
    drawn = []
    for card in cards.split() or [""]:
        drawn.append(format_html('<g transform="translate({} {})">{}</g>', x, y, _card(card)))
        y += STEP_FACE_DOWN if card == FACE_DOWN else STEP_FACE_UP
    return mark_safe("".join(drawn))


def _card(card: str) -> str:
    if card in ("", FACE_DOWN):
        return mark_safe(f'<rect class="{"down" if card else "vacant"}" {_OUTLINE}/>')
    rank, suit = card[0], _SUITS[card[1]]
    return format_html(
        f'<rect class="up" {_OUTLINE}/><text class="{{suit}}" x="2" y="8">{{rank}}</text>'
        '<image href="{pip}" x="11.5" y="1.7" width="6.5" height="6.5"/>'
        '<image href="{pip}" x="3.5" y="12" width="13" height="13"/>',
        rank=index_of(rank),
        suit=suit,
        pip=static(f"art/{suit}.svg"),
    )
