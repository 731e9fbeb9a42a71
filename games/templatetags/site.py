"""Tags for the frame of every page: the site's name, its contact, the menu and preferences."""

from functools import cache

from django import template
from django.conf import settings
from django.template.context import Context, RequestContext
from django.template.loader import render_to_string
from django.utils.translation import get_language

from games import policy
from games.kinds import KINDS
from games.models import Game
from games.preferences.choices import FURTHER, LEADING, offered_at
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


@register.simple_tag(takes_context=True)
def kind_of_page(context: Context) -> str:
    """The id of the game that the page is about, which its view or its address gives, or ""."""
    path = getattr(context.get("request"), "path_info", "/")
    return next((name for name in (context.get("kind"), path.split("/")[1]) if name in KINDS), "")


@register.simple_tag
def preference_fields(kind: str) -> str:
    return _preference_fields(kind, get_language())


@cache
def _preference_fields(kind: str, language: str | None) -> str:
    declared = KINDS.get(kind)
    context = {
        "declared": declared,
        "leading": offered_at(declared, LEADING),
        "further": offered_at(declared, FURTHER),
    }
    return render_to_string("preferences/groups.html", context)
