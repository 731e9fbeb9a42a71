"""Packs the steps of finished games. Whatever stops it, each step is in its row or in a pack."""

from collections.abc import Callable

from django.db import transaction

from games.database import batches, store
from games.models import Game, Pack, Step, packing
from games.refusals import OUTAGES


def pack_game(game: Game) -> None:
    batches.repeat(lambda: _pack_some(game))


def pack_all(report: Callable[[Game, Exception], None]) -> int:
    """Packs every finished game, and returns how many.

    One that can't be packed is reported, and keeps its rows.
    """
    with_steps = Step.objects.order_by("game").values_list("game", flat=True).distinct()
    count = last = 0
    waiting: list[Game] = []

    def pack_some() -> bool:
        nonlocal count, last
        if not waiting:
            ids = list(with_steps.filter(game__gt=last)[: batches.GAMES])
            last = max(ids, default=last)
            waiting.extend(Game.objects.filter(pk__in=ids, finished_at__isnull=False))
            return bool(ids)
        game = waiting.pop()
        try:
            if _pack_some(game):
                waiting.append(game)
            else:
                count += 1
        except OUTAGES:
            raise
        except Exception as error:
            report(game, error)
        return True

    batches.repeat(pack_some)
    return count


@transaction.atomic
def _pack_some(game: Game) -> bool:
    """Makes one pack of a finished game, and returns whether it may need another."""
    store.lock_player(game.player_id)
    # The game's own row too, as a sign-in may have handed it to another player.
    if not list(Game.objects.select_for_update(no_key=True).filter(pk=game.pk).values("pk")):
        return False
    lowest = game.steps.order_by("version").values_list("version", flat=True).first()
    if lowest is None:
        return False
    first = lowest - lowest % packing.VERSIONS
    versions = range(first, first + packing.VERSIONS)
    rows = game.steps.filter(version__lt=versions.stop)
    steps = list(rows.order_by("version").values_list(*packing.FIELDS))
    data = packing.pack(steps)
    if packing.unpack(data, packing.FIELDS, versions) != steps:
        raise ValueError("its steps would not come back from their pack")
    Pack.objects.create(game=game, first=first, steps=data)
    rows.delete()
    return versions.stop <= game.version
