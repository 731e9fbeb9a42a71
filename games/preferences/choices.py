"""A visitor's preferences. Each becomes a `data-` attribute on the page, for the styles."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.kinds import KINDS
from games.models import Level

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Preference:
    name: str
    label: "StrOrPromise"
    choices: "Mapping[str, StrOrPromise]"
    """The first is the default."""


ANY_LEVEL = "any"
_SHOWN = {"shown": _("Show"), "hidden": _("Hide")}

LISTED = (
    Preference("language", _("Language"), {"auto": _("Automatic"), **dict(settings.LANGUAGES)}),
    Preference(
        "theme", _("Theme"), {"auto": _("Automatic"), "light": _("Light"), "dark": _("Dark")}
    ),
    Preference(
        "felt",
        _("Felt"),
        {"green": _("Green"), "blue": _("Blue"), "wine": _("Wine"), "slate": _("Slate")},
    ),
    Preference(
        "back",
        _("Card backs"),
        {"red": _("Red"), "blue": _("Blue"), "gold": _("Gold"), "black": _("Black")},
    ),
    Preference("faces", _("Card faces"), {"classic": _("Classic"), "plain": _("Plain and large")}),
    Preference("deck", _("Suits"), {"two": _("Two colours"), "four": _("Four colours")}),
    Preference("hand", _("Layout"), {"right": _("Right-handed"), "left": _("Left-handed")}),
    Preference(
        "stock",
        _("The stock on a tall phone"),
        {"top": _("At the top"), "bottom": _("By my thumb")},
    ),
    Preference("safe", _("Send safe cards up by themselves"), {"off": _("Off"), "on": _("On")}),
    Preference(
        "tap", _("A click or tap"), {"plays": _("Plays the card"), "picks": _("Picks, then places")}
    ),
    Preference(
        "speed",
        _("Animation"),
        {
            "normal": _("Normal"),
            "fast": _("Fast"),
            "slow": _("Slow"),
            "off": pgettext_lazy("animation", "None"),
        },
    ),
    Preference(
        "ask", _("Before a game becomes assisted"), {"on": _("Ask me"), "off": _("Don’t ask")}
    ),
    Preference("sound", _("Sounds"), {"off": _("Off"), "on": _("On")}),
    Preference("keys", _("Single-key shortcuts"), {"on": _("On"), "off": _("Off")}),
    Preference("clock", _("Clock and score"), _SHOWN),
    Preference("coordinates", _("Peg coordinates"), dict(reversed(_SHOWN.items()))),
    Preference(
        "notation",
        _("Peg notation"),
        {"lucas": _("Lucas: 46/44"), "algebraic": _("Algebraic: d2-d4")},
    ),
)
_REMEMBERED = {
    "deal": ("random", "winnable"),
    "level": (ANY_LEVEL, Level.EASY, Level.MEDIUM, Level.HARD),
} | {
    name: tuple(values)
    for kind in KINDS.values()
    if kind.is_shuffled
    for name, values in kind.options.items()
}
"""What the last new game was dealt with."""

CHOICES: dict[str, tuple[str, ...]] = {p.name: tuple(p.choices) for p in LISTED} | _REMEMBERED


def keep_valid(stored: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in stored.items() if value in CHOICES.get(name, ())}


def with_defaults(chosen: Mapping[str, str]) -> dict[str, str]:
    return {name: chosen.get(name, values[0]) for name, values in CHOICES.items()}
