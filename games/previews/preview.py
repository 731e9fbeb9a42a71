"""What a picture shows. Its address holds all of it, signed, so drawing it reads nothing.

So it tells no more than the page that gave it. An address outlives a player's choice to hide and a
later seal on a deal, so it never holds a name, nor the cards of a shuffled deal.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from django.core.signing import Signer

FACE_DOWN = "##"
_SALT = "preview"


class Preview(NamedTuple):
    heading: str
    lines: Sequence[str]
    art: Literal["fan", "columns", "holes"]
    parts: Sequence[str]
    """A fan's cards; each column's cards, apart by spaces; or the rows of `Kind.holes`."""

    def token(self) -> str:
        return Signer(salt=_SALT, sep="~").sign_object(self, compress=True)

    @classmethod
    def read(cls, token: str) -> "Preview":
        """Raises `BadSignature` unless this site made the token."""
        return cls(*Signer(salt=_SALT, sep="~").unsign_object(token))
