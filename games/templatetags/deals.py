"""A Klondike deal, written out for other programs."""

from typing import Any

from django import template
from django.urls import reverse

from engine.contract import Json
from engine.klondike.formats import WRITERS
from games.kinds.klondike.forms import fields_of

register = template.Library()


@register.inclusion_tag("klondike/copy_deal.html")
def copy_deal(setup: Json | None = None) -> dict[str, Any]:
    """A button and its dialog. With no setup, the page's script supplies the texts."""
    return {
        "formats": [(id, name, setup and write(setup)) for id, (name, write) in WRITERS.items()],
        "solver_url": setup and reverse("klondike_solver", query=fields_of(setup)),
    }
