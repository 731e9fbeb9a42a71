"""For the pages of races and challenges."""

import segno
from django import template
from django.utils.safestring import mark_safe

from games import policy
from games.challenges.selectors import is_open
from games.models import Player, Race
from games.names import seat_name

register = template.Library()
register.filter("seat_name", seat_name)
register.filter("is_open", is_open)
register.filter("is_public", policy.is_public)


@register.simple_tag
def qr_code(url: str) -> str:
    return mark_safe(segno.make(url, error="m").svg_inline(omitsize=True, light="#fff", border=3))


@register.filter
def is_open_to(race: Race, viewer: Player | None) -> bool:
    """Whether the viewer may have the race's link: it is a quick race, or they sit in it."""
    seated = [seat.player_id for seat in race.seats.all()]
    return race.is_quick or (viewer is not None and viewer.pk in seated)
