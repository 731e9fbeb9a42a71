"""Tags for the frame of every page: the site's name, its contact, the menu and preferences."""

from functools import cache

from django import template
from django.conf import settings
from django.template.context import Context, RequestContext
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from games import policy
from games.kinds import KINDS
from games.kinds.base import Kind
from games.models import Game
from games.pages.menu import section_of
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
    """Whether the site is open to the visitor. A site for members is not, to strangers."""
    return policy.may_enter(context.get("user"))


@register.simple_tag(takes_context=True)
def may_report(context: RequestContext, game: Game) -> bool:
    return policy.may_report(visitor.player(context.request), game)


@register.simple_tag(takes_context=True)
def kind_of_page(context: Context) -> str:
    """The id of the game that the page is about, which its view or its address gives, or ""."""
    names = (context.get("kind"), _path(context).split("/")[1])
    return next((name for name in names if name in KINDS), "")


@register.simple_tag(takes_context=True)
def menu_section(context: Context) -> str:
    if context.get("is_own") or _path(context) == reverse("own_stats"):
        return "player"
    return section_of(_path(context), context.get("game"))


def _path(context: Context) -> str:
    return getattr(context.get("request"), "path_info", "/")


@register.simple_tag
def every_kind() -> list[Kind]:
    """All the games, for the menu. It is a tag, as a page could hide a context variable."""
    return list(KINDS.values())


@register.simple_tag
def current(here: str, name: str) -> str:
    """Marks an item of the menu, if it is where the visitor is."""
    return mark_safe(' aria-current="true"' if here == name else "")


@register.simple_tag
def picture(kind: Kind) -> str:
    return _picture(kind.id)


@cache
def _picture(kind: str) -> str:
    drawing = render_to_string([f"{kind}/picture.html", "pages/picture.html"])
    return format_html(
        '<svg class="picture" viewBox="0 0 160 100" aria-hidden="true">{}</svg>', drawing
    )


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
