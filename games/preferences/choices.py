"""A visitor's preferences. Each becomes a `data-` attribute on the page, for the styles."""

from collections.abc import Mapping

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine.lessons import Lesson
from engine.registry import GAMES
from engine.training import themes_of
from games.kinds import KINDS
from games.kinds.base import Kind
from games.kinds.preference import OFF_OR_ON, Preference
from games.models import Level, Origin

FINISHED, DECLINED = "finished", "declined"
ANY = ANY_LEVEL = "any"

LEADING = (
    Preference(
        "felt",
        _("Felt"),
        {"green": _("Green"), "blue": _("Blue"), "wine": _("Wine"), "slate": _("Slate")},
    ),
    Preference(
        "back",
        _("Card backs"),
        {"red": _("Red"), "blue": _("Blue"), "gold": _("Gold"), "black": _("Black")},
        is_for_cards=True,
    ),
    Preference(
        "theme", _("Theme"), {"auto": _("Automatic"), "light": _("Light"), "dark": _("Dark")}
    ),
    Preference("language", _("Language"), {"auto": _("Automatic"), **dict(settings.LANGUAGES)}),
    Preference("sound", _("Sounds"), OFF_OR_ON),
    Preference("hand", _("Layout"), {"right": _("Right-handed"), "left": _("Left-handed")}),
)
"""Those that most people want."""

FURTHER = (
    Preference(
        "faces",
        _("Card faces"),
        {
            "classic": _("Classic"),
            "classic-small": _("Illustrated, on phones too"),
            "plain": _("Plain and large"),
        },
        is_for_cards=True,
    ),
    Preference(
        "deck", _("Suits"), {"two": _("Two colours"), "four": _("Four colours")}, is_for_cards=True
    ),
    Preference(
        "tap",
        _("A click or tap"),
        {"plays": _("Plays the card"), "picks": _("Picks, then places")},
        is_for_cards=True,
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
    Preference("clock", _("Clock and score"), {"shown": _("Show"), "hidden": _("Hide")}),
    Preference(
        "ask", _("Before a game becomes assisted"), {"on": _("Ask me"), "off": _("Don’t ask")}
    ),
    Preference("keys", _("Single-key shortcuts"), {"on": _("On"), "off": _("Off")}),
)
_ALL = (*LEADING, *FURTHER, *(own for kind in KINDS.values() for own in kind.preferences))

CHOICES: dict[str, tuple[str, ...]] = {p.name: tuple(p.choices) for p in _ALL}


def lesson_preference(kind: Kind, lesson: Lesson) -> str:
    """The name under which a lesson is noted as finished or declined. A script's has no hyphen."""
    return f"lesson_{kind.id}_{lesson.id}".replace("-", "_")


def settable() -> dict[str, tuple[str, ...]]:
    """What a page may set, with the values that each takes."""
    lessons = (lesson_preference(kind, each) for kind in KINDS.values() for each in kind.lessons)
    return CHOICES | dict.fromkeys(lessons, (FINISHED, DECLINED))


def offered_at(kind: Kind | None, preferences: tuple[Preference, ...]) -> list[Preference]:
    """Leaves out the card preferences at a game with no cards."""
    return [each for each in preferences if not each.is_for_cards or not kind or kind.has_cards]


def keep_valid(stored: Mapping[str, str]) -> dict[str, str]:
    valid = settable()
    for kind in KINDS.values():  # What each game's last new game was dealt with.
        valid[f"{kind.id}-variant"] = tuple(kind.by_id)
        valid[f"{kind.id}-deal"] = (Origin.RANDOM, Origin.WINNABLE)
        valid[f"{kind.id}-level"] = (ANY_LEVEL, *Level.values)
        valid[f"{kind.id}-training-variant"] = (ANY, *kind.by_id)
        valid[f"{kind.id}-training-theme"] = (ANY, *themes_of(GAMES[kind.id]))
    return {name: value for name, value in stored.items() if value in valid.get(name, ())}


def with_defaults(chosen: Mapping[str, str]) -> dict[str, str]:
    return {name: chosen.get(name, values[0]) for name, values in CHOICES.items()}
