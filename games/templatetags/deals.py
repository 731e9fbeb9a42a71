"""A deal, written out for other programs."""

from typing import Any

from django import template
from django.utils.http import urlencode

from games.deals.setups import fields_of, written
from games.kinds import KINDS, variant_of
from games.models import Deal

register = template.Library()


@register.inclusion_tag("deals/copy_deal.html")
def copy_deal(kind: str, deal: Deal | None = None) -> dict[str, Any]:
    """A button and its dialog, if the game has writers. With no deal, a script fills the texts."""
    declared = KINDS[kind]
    if not declared.own_deals:
        return {}
    texts = written(declared, deal.setup) if deal else {}
    writers = declared.own_deals.writers.items()
    query = deal and declared.solver_url and urlencode(fields_of(variant_of(deal), deal.setup))
    return {
        "formats": [(id, name, texts.get(id, "")) for id, (name, _) in writers],
        "help": declared.own_deals.copy_help,
        "solver_url": query and f"{declared.solver_url}?{query}",
    }
