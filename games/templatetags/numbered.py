"""Numbered deals, at the table and on a player's page."""

from django import template
from django.template.context import RequestContext

from games.kinds import variant_of
from games.kinds.base import Variant
from games.models import Deal, Player
from games.numbered import selectors
from games.web import visitor

register = template.Library()


@register.filter
def number_url(deal: Deal) -> str:
    assert deal.number is not None
    return selectors.url_of(variant_of(deal), deal.number)


@register.simple_tag(takes_context=True)
def next_number(context: RequestContext, variant: Variant, after: int | None = None) -> int | None:
    return selectors.next_number(visitor.player(context.request), variant, after)


@register.simple_tag
def numbers_solved(player: Player, variant: Variant) -> int:
    return selectors.count_solved(player, variant)
