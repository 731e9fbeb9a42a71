"""The site's name, contact and doors. Error pages and emails have no request to ask."""

from django import template
from django.conf import settings
from django.template.context import Context, RequestContext

from games import policy
from games.models import Game
from games.web import visitor

register = template.Library()


@register.simple_tag
def site_name() -> str:
    return settings.SITE_NAME


@register.inclusion_tag("pages/contact.html")
def site_contact() -> dict[str, str]:
    return {"contact": settings.CONTACT}


@register.simple_tag(takes_context=True)
def may_enter(context: Context) -> bool:
    """False on the few pages that a site for members shows to strangers."""
    return policy.may_enter(context.get("user"))


@register.simple_tag(takes_context=True)
def may_report(context: RequestContext, game: Game) -> bool:
    return policy.may_report(visitor.player(context.request), game)
