"""What a card game declares so that visitors can bring its deals, and copy them out."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy as _

from engine.contract import Json
from engine.reading.found import SETUP
from engine.text import Text

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_JSON_ONLY = _("Our own JSON, or a game’s export.")


@dataclass(frozen=True)
class OwnDeals:
    """How a game's deals are read and written.

    The readers are the command line's. A variant's deck and piles are those of its shuffle.
    """

    normalise: Callable[[Mapping[str, Any]], Json]
    """A valid setup as a shuffle would write it, less its moves. The seal knows a deal by this."""
    writers: Mapping[str, tuple[Text, Callable[[Json], str]]] = field(
        default_factory=lambda: {"setup": (SETUP, json.dumps)}
    )
    """By id, each format's name and its writer. The first is the one to show a person."""
    line_format: str = ""
    """The id of the one that is for a line of play: a game's moves, or a solution."""
    write_short: Callable[[Json], str] = json.dumps
    """Writes the piles for an address."""
    split_line: Callable[[str], list[str]] = lambda text: text.replace(",", " ").split()
    """The moves of a typed line."""
    example: str = ""
    formats_help: "StrOrPromise" = _JSON_ONLY
    variants_help: "StrOrPromise" = ""
    copy_help: "StrOrPromise" = ""
