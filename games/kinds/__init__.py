"""Every game that the site offers. `docs/architecture.md` says what a new one needs."""

from games.kinds import klondike, pegs
from games.kinds.base import Kind, Variant
from games.models import Deal, Game, Position, Race

KINDS: dict[str, Kind] = {kind.id: kind for kind in (klondike.KIND, pegs.KIND)}
"""In the menu's order. The first is the home page's."""


def home_kind() -> Kind:
    return next(iter(KINDS.values()))


def variant_of(played: Game | Deal | Position | Race) -> Variant:
    return KINDS[played.kind].variant(played.mode)


def shuffled_variants() -> list[Variant]:
    return [variant for kind in KINDS.values() for variant in kind.variants if variant.shuffle]


def winnable_variants() -> list[Variant]:
    return [variant for variant in shuffled_variants() if variant.has_winnable_deals]
