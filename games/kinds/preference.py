"""One thing that a visitor can choose. The site lists most, and a game declares its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

OFF_OR_ON = {"off": _("Off"), "on": _("On")}


@dataclass(frozen=True)
class Preference:
    name: str
    """Of its cookie, and of the page's `data-` attribute. It is stored, and so never changed."""
    label: "StrOrPromise"
    choices: "Mapping[str, StrOrPromise]"
    """The first is the default."""
    is_for_cards: bool = False
