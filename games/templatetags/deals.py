"""A deal, written out for other programs."""

from collections.abc import Iterable, Iterator
from typing import Any

from django import template
from django.utils.http import urlencode

from games import limits
from games.deals.setups import fields_of, written
from games.history.line import line_of_play
from games.kinds import KINDS, variant_of
from games.models import Deal, Game

register = template.Library()


@register.filter
def final_line(game: Game) -> Iterator[str]:
    """The game's moves, read only if they are asked for. None past what a setup can list."""
    if 0 < game.version <= limits.MOVES_IN_A_SETUP:
        yield from line_of_play(game, game.version).moves()


@register.inclusion_tag("deals/copy_deal.html")
def copy_deal(kind: str, deal: Deal | None = None, line: Iterable[str] = ()) -> dict[str, Any]:
    """A button and its dialog, if the game has writers. With no deal, a script fills the texts."""
    declared = KINDS[kind]
    if not declared.own_deals:
        return {}
    texts = written(declared, deal.setup, line) if deal else {}
    writers = declared.own_deals.writers.items()
    query = deal and declared.solver_url and urlencode(fields_of(variant_of(deal), deal.setup))
    return {
        "formats": [(id, name, texts.get(id, "")) for id, (name, _) in writers],
        "help": declared.own_deals.copy_help,
        "solver_url": query and f"{declared.solver_url}?{query}",
    }
