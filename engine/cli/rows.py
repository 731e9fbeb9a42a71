"""The setups of a file: JSON Lines, or for Klondike any format that deals come in."""

from collections.abc import Iterator
from dataclasses import replace

from engine import klondike
from engine.contract import Unreadable
from engine.documents import Line, below_title, decode, lines_of, read_row
from engine.klondike.formats import Found, read_deals
from engine.klondike.formats.base import SETUP
from engine.text import Text


def read_rows(kind: str, data: bytes, draw: int | None, *, as_played: bool) -> Iterator[Found]:
    """`as_played` takes an export as the game that was played, and not as its deal alone."""
    if kind == klondike.RULES.kind:
        for found in read_deals(decode(data), has_bad_lines=True):
            yield found if found.fault else _completed(found, draw, as_played)
        return
    for number, line in numbered_lines(data):
        try:
            yield Found(number, None, read_row(line))
        except Unreadable as refusal:
            yield Found(number, None, fault=refusal.reason)


def place_of(row: Found) -> str:
    """For an error: the line, and the format unless it is our own."""
    return f"line {row.line}" + ("" if row.format in (None, SETUP) else f": {row.format}")


def _completed(found: Found, draw: int | None, as_played: bool) -> Found:
    setup = dict(found.setup)
    if setup.get("draw") is None:
        if draw is None:
            reason = Text("“draw” must be 1 or 3. The deal has none, so add --draw 1 or --draw 3.")
            return replace(found, fault=reason)
        setup["draw"] = draw
    if as_played and found.played and isinstance(first := setup.get("moves") or [], list):
        setup["moves"] = first + found.played
    return replace(found, setup=setup)


def numbered_lines(data: bytes) -> list[Line]:
    """Each line with its number in the file, less blanks, comments, code fences and a title."""
    return below_title(lines_of(decode(data)))
