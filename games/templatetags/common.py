"""Tags and filters that every template has."""

import re
from collections.abc import Iterable
from datetime import date
from functools import cache
from itertools import groupby
from pathlib import Path
from posixpath import normpath
from typing import Any, cast

from django import template
from django.contrib.staticfiles import finders
from django.http import QueryDict
from django.template.base import Parser, Token
from django.template.context import RequestContext
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.formats import number_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, gettext

from games import policy, refusals
from games.kinds import KINDS, title_of, variant_of
from games.kinds.base import Kind, Variant
from games.models import Deal, Event, Game, Level, Position, Race
from games.preferences import new_games
from games.web import visitor

register = template.Library()
register.filter("say", refusals.say)
register.filter("variant_of", variant_of)

NO_FIGURE = "–"
METER_SQUARES = 13
_IMPORT = re.compile(r'^(?:import|export) (?:[^";]*from )?"(.+)";$', re.MULTILINE)


@register.simple_tag
def include_fixed(name: str) -> str:
    """A template that depends on the language alone, and so is rendered only once for each."""
    return _rendered(name, get_language())


@cache
def _rendered(name: str, language: str | None) -> str:
    return render_to_string(name)


@register.simple_tag
@cache
def icon(name: str) -> str:
    sprite = static("icons/sprite.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
def script(name: str) -> str:
    """A page's module, with all that it imports fetched side by side."""
    return format_html('<script type="module" src="{}"></script>{}', _url(name), preload(name))


@register.simple_tag
@cache
def preload(name: str) -> str:
    """Fetches a module and its imports at once, rather than one level of imports at a time."""
    names = [name]
    for each in names:
        source = Path(cast(str, finders.find(f"js/{each}"))).read_text(encoding="utf-8")
        found = (normpath(f"{each}/../{path}") for path in _IMPORT.findall(source))
        names += (path for path in dict.fromkeys(found) if path not in names)
    return format_html_join("", '<link rel="modulepreload" href="{}">', zip(map(_url, names)))


def _url(module: str) -> str:
    return static(f"js/{module}")


@register.filter
def clock(seconds: float | None) -> str:
    if not isinstance(seconds, int | float):
        return NO_FIGURE
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


@register.filter
def figure(number: int | None) -> str:
    return NO_FIGURE if number is None else signed(number)


@register.filter
def signed(number: float, decimals: int = 0) -> str:
    """The number with a true minus sign, which is easier to see and which screen readers say."""
    return number_format(f"{number:.{decimals}f}", force_grouping=True).replace("-", "−")


@register.filter
def percent(part: float, whole: float = 1) -> str:
    if not whole:
        return NO_FIGURE
    number = number_format(f"{100 * part / whole:.1f}".removesuffix(".0"))
    return gettext("%(number)s%%") % {"number": number}


@register.filter
def meter(part: int, whole: int) -> str:
    """A bar of squares, for text that is pasted elsewhere."""
    filled = METER_SQUARES * part // whole
    return "🟩" * filled + "⬜" * (METER_SQUARES - filled)


@register.filter
def minus(number: int, other: int) -> int:
    return number - other


@register.filter
def times(count: int) -> range:
    return range(count)


@register.filter
def is_today(day: date | None) -> bool:
    return day == policy.today()


@register.filter
def or_template(own: str, shared: str) -> list[str]:
    """For `include`: a kind's own template where it has one, else the shared one."""
    return [own, shared]


@register.filter
def declared_as(kind: str) -> Kind | None:
    return KINDS.get(kind)


@register.filter
def kind_name(game: Game | Deal) -> str:
    return str(KINDS[game.kind].name)


@register.filter
def variant_name(game: Game | Deal | Position | Race) -> str:
    return str(variant_of(game).name)


@register.filter
def level_name(level: str) -> str:
    return str(Level(level).label)


@register.filter
def variant_title(played: Game | Deal | Event | Position | Race | Variant) -> str:
    """The names of the game and of the variant."""
    return title_of(played if isinstance(played, Variant) else variant_of(played))


@register.simple_tag(takes_context=True)
def last_choices(context: RequestContext, kind: str) -> new_games.LastChoices:
    return new_games.last_choices(context.request, KINDS[kind])


@register.simple_tag(takes_context=True)
def may_replay(context: RequestContext, game: Game | None) -> bool:
    return game is not None and policy.may_replay(visitor.player(context.request), game)


@register.inclusion_tag("web/menu.html", takes_context=True)
def menu(
    context: RequestContext,
    label: str,
    name: str,
    current: str,
    choices: Iterable[tuple[str, Any]],
    anchor: str = "",
) -> dict[str, Any]:
    """Links that each set one value in the query string."""
    query = context.request.GET
    links = [
        (_link(query, name, value) + anchor, text, value == current) for value, text in choices
    ]
    return {"label": label, "links": links}


@register.inclusion_tag("play/variant_picker.html", takes_context=True)
def variant_picker(
    context: RequestContext, variants: Iterable[Variant], current: Variant, links: bool = False
) -> dict[str, Any]:
    """A row for each game, of radio buttons named `variant` or else of links."""
    query = context.request.GET.copy()
    query.pop("kind", None)
    rows = [
        (KINDS[kind], [(each, links and _link(query, "variant", each.id)) for each in own])
        for kind, own in groupby(variants, key=lambda variant: variant.kind)
    ]
    return {"rows": rows, "current": current}


def _link(query: QueryDict, name: str, value: str) -> str:
    """The first page of this query string, with one value changed."""
    query = query.copy()
    # A variant's id replaces any options that named one.
    options = (option for kind in KINDS.values() for option in kind.options)
    for stale in ["page", *(options if name == "variant" else ())]:
        query.pop(stale, None)
    query[name] = value
    return f"?{query.urlencode()}"


class _Capture(template.Node):
    def __init__(self, body: template.NodeList, name: str) -> None:
        self.nodelist, self.name = body, name

    def render(self, context: template.Context) -> str:
        context[self.name] = mark_safe(" ".join(self.nodelist.render(context).split()))
        return ""


@register.tag
def capture(parser: Parser, token: Token) -> template.Node:
    """`{% capture as name %}…{% endcapture %}` lets a block be used twice, as the title is."""
    body = parser.parse(["endcapture"])
    parser.delete_first_token()
    return _Capture(body, token.split_contents()[-1])
