"""What a visitor's last new game was dealt with, remembered for each game."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from games.kinds import KINDS
from games.kinds.base import Kind, NewGame, Variant
from games.models import Origin
from games.preferences.choices import ANY, ANY_LEVEL
from games.preferences.cookies import chosen_preferences, remember


class LastChoices(NamedTuple):
    variant: Variant
    deal: str
    level: str


def last_choices(request: HttpRequest, kind: Kind) -> LastChoices:
    chosen = chosen_preferences(request)
    return LastChoices(
        kind.by_id[chosen.get(f"{kind.id}-variant", kind.variants[0].id)],
        chosen.get(f"{kind.id}-deal", Origin.RANDOM),
        chosen.get(f"{kind.id}-level", ANY_LEVEL),
    )


def last_training(request: HttpRequest, kind: str) -> dict[str, str]:
    """The `variant` and the `theme` that were last asked for, each empty for any."""
    chosen = chosen_preferences(request)
    values = {name: chosen.get(f"{kind}-training-{name}", ANY) for name in ("variant", "theme")}
    return {name: "" if value == ANY else value for name, value in values.items()}


def nearest_to_last(request: HttpRequest, variants: list[Variant]) -> Variant:
    """Of the first game among these variants, the one most like the visitor's last choice."""
    last = last_choices(request, KINDS[variants[0].kind]).variant
    own = [variant for variant in variants if variant.kind == last.kind]
    return max(own, key=lambda v: (v == last, len(v.options.items() & last.options.items())))


def remember_choices(request: HttpRequest, response: HttpResponse, new: NewGame) -> None:
    """Keeps the choices that arose: a random deal leaves the level as it was."""
    choices = {f"{new.variant.kind}-{name}": value for name, value in _choices_in(new).items()}
    if choices:
        remember(request, response, choices)


def _choices_in(new: NewGame) -> dict[str, str]:
    if new.origin == Origin.TRAINING and not new.position:
        variant = ANY if new.is_any_variant else new.variant.id
        return {"training-variant": variant, "training-theme": new.theme or ANY}
    if new.origin not in (Origin.RANDOM, Origin.WINNABLE, Origin.LEVEL):
        return {}
    choices = {"variant": new.variant.id}
    if new.origin != Origin.RANDOM:
        choices |= {"deal": Origin.WINNABLE, "level": new.level or ANY_LEVEL}
    elif new.variant.has_winnable_deals:
        choices["deal"] = Origin.RANDOM
    return choices
