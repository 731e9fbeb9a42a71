"""A game's steps, whether they lie in rows or in packs."""

from collections.abc import Iterator
from typing import Any

from games.models import Game, packing


def read_steps(
    game: Game, *fields: str, first: int = 0, last: int | None = None, stride: int = 1
) -> Iterator[tuple[Any, ...]]:
    """Those fields of each step from version `first` to `last`, or to the game's own, in order.

    `stride` keeps only the versions that are its multiples.
    It holds one pack's worth at a time, and leaves no query open. A deleted game has none.
    """
    end = (game.version if last is None else min(last, game.version)) + 1
    for start in range(first - first % packing.VERSIONS, end, packing.VERSIONS):
        lowest = max(start, first)
        versions = range(lowest + -lowest % stride, min(start + packing.VERSIONS, end), stride)
        rows = game.steps.filter(version__gte=versions.start, version__lt=versions.stop)
        if stride > 1:
            rows = rows.filter(version__in=versions)
        # Rows first: they become a pack in one transaction, and never go back.
        if found := list(rows.order_by("version").values_list(*fields)):
            yield from found
        else:
            for data in game.packs.filter(first=start).values_list("steps", flat=True):
                yield from packing.unpack(bytes(data), fields, versions)
