"""For the pages of races, challenges and events."""

from functools import lru_cache
from typing import Any

import segno
from django import template
from django.template import RequestContext
from django.utils.safestring import mark_safe

from games import limits, policy
from games.challenges.selectors import is_open
from games.friends.selectors import friend_name
from games.models import Player, Race
from games.names import Shared, last_nickname, seat_name
from games.web import visitor

register = template.Library()
register.filter("seat_name", seat_name)
register.filter("friend_name", friend_name)
register.filter("may_be_challenged", policy.may_be_challenged)
register.filter("is_open", is_open)
register.filter("is_public", policy.is_public)


@register.simple_tag
@lru_cache(maxsize=64)
def qr_code(url: str) -> str:
    """Remembered, as it takes as long as the rest of a page that a whole room loads at once."""
    return mark_safe(segno.make(url, error="m").svg_inline(omitsize=True, light="#fff", border=3))


@register.filter
def is_open_to(race: Race, viewer: Player | None) -> bool:
    """Whether the viewer may have the race's link: it is a quick race, or they sit in it."""
    seated = [seat.player_id for seat in race.seats.all()]
    return race.is_quick or (viewer is not None and viewer.pk in seated)


@register.simple_tag(takes_context=True)
def nickname_offer(context: RequestContext, where: Shared) -> dict[str, Any] | None:
    """What the nickname field needs, or None if the visitor can't choose one here."""
    player = visitor.player(context.request)
    if player and not player.is_guest:
        return None
    own = where.nicknames.filter(player=player).first() if player else None
    if own and own.is_imposed:
        return None
    value = own.text if own else last_nickname(player)
    return {"value": value, "is_given": own is not None, "most": limits.NICKNAME_CHARACTERS}
