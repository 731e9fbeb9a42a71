"""Tags and filters that every template has."""

import re
from collections.abc import Iterable
from datetime import date
from functools import cache
from pathlib import Path
from posixpath import normpath
from typing import Any, cast

from django import template
from django.contrib.staticfiles import finders
from django.template.base import Parser, Token
from django.template.context import RequestContext
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.formats import number_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, gettext

from games import policy, refusals
from games.kinds import KINDS, variant_of
from games.models import Deal, Game, Position, Race
from games.web import visitor

register = template.Library()
register.filter("say", refusals.say)

NO_FIGURE = "–"
METER_SQUARES = 13
_IMPORT = re.compile(r'^(?:import|export) (?:[^";]*from )?"(.+)";$', re.MULTILINE)


@register.simple_tag
def include_fixed(name: str) -> str:
    """A template that depends on the language alone, and so is rendered only once for each."""
    return _rendered(name, get_language())


@register.simple_tag
def study_tools(game: Game) -> str:
    """What the game's kind offers beside its replay, if anything."""
    return render_to_string([f"{game.kind}/study.html", "review/study.html"], {"game": game})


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
    """With a true minus sign, which a screen reader says and a hyphen is too small for."""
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
def is_today(day: date | None) -> bool:
    return day == policy.today()


@register.filter
def or_template(own: str, shared: str) -> list[str]:
    """For `include`: a kind's own template where it has one, else the shared one."""
    return [own, shared]


@register.filter
def kind_name(game: Game | Deal) -> str:
    return str(KINDS[game.kind].name)


@register.filter
def mode_name(game: Game | Deal | Position | Race) -> str:
    return str(variant_of(game).name)


@register.simple_tag(takes_context=True)
def may_replay(context: RequestContext, game: Game | None) -> bool:
    return game is not None and policy.may_replay(visitor.player(context.request), game)


def _choices(
    context: RequestContext,
    label: str,
    name: str,
    current: str,
    choices: Iterable[tuple[str, Any]],
    anchor: str = "",
) -> dict[str, Any]:
    """Links that each set one value in the query string."""
    query = context.request.GET.copy()
    # A variant's id takes the place of any options that named one.
    options = [option for kind in KINDS.values() for option in kind.options]
    for stale in ["page", *(options if name == "variant" else ())]:
        query.pop(stale, None)
    links = []
    for value, text in choices:
        query[name] = value
        links.append((f"?{query.urlencode()}{anchor}", text, value == current))
    return {"label": label, "links": links}


register.inclusion_tag("web/tabs.html", takes_context=True, name="tabs")(_choices)
register.inclusion_tag("web/menu.html", takes_context=True, name="menu")(_choices)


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
