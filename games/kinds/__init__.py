"""Every game that the site offers. `docs/architecture.md` says what a new one needs."""

from collections import Counter
from typing import Any

from django.core import checks

from games.kinds import freecell, klondike, pegs, spider
from games.kinds.base import Kind, Variant
from games.models import Deal, Event, Game, Position, Race

KINDS: dict[str, Kind] = {
    kind.id: kind for kind in (klondike.KIND, freecell.KIND, spider.KIND, pegs.KIND)
}
"""In the menu's order. The first is the home page's."""


def home_kind() -> Kind:
    return next(iter(KINDS.values()))


def variant_of(played: Game | Deal | Event | Position | Race) -> Variant:
    return KINDS[played.kind].by_id[played.mode]


def title_of(variant: Variant) -> str:
    """The name of the variant's game, with its own."""
    return f"{KINDS[variant.kind].name} · {variant.name}"


def all_variants() -> list[Variant]:
    return [variant for kind in KINDS.values() for variant in kind.variants]


def shuffled_variants() -> list[Variant]:
    return [variant for variant in all_variants() if variant.shuffle]


def winnable_variants() -> list[Variant]:
    return [variant for variant in shuffled_variants() if variant.has_winnable_deals]


def trained_kinds() -> list[Kind]:
    return [kind for kind in KINDS.values() if kind.has_training]


def daily_variants() -> list[Variant]:
    return [variant for variant in winnable_variants() if variant.has_daily]


@checks.register
def check_ids(**kwargs: Any) -> list[checks.Error]:
    """Reports any id that two games or variants share."""
    ids = Counter([*KINDS, *(variant.id for variant in all_variants())])
    return [
        checks.Error(f"More than one game or variant has the id {name!r}.", id="games.E100")
        for name, uses in ids.items()
        if uses > 1
    ]
