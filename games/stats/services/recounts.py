"""Lets a player's totals be rebuilt outside the lock while they play on.

A `recount` chore says that a rebuild is owed. The rebuild claims it and counts the games as they
were then. Whatever finishes meanwhile is noted on the row, and counted afterwards. Any other change
takes the claim away, and the rebuild starts again.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from typing import Any
from uuid import uuid4

from django.db import models, transaction

from games import chores
from games.database import batches, store
from games.models import Game, Task


class Change(StrEnum):
    FINISHED = "finished"
    FOUND_WINNABLE = "winnable"


class Superseded(Exception):
    """Raised when a later rebuild has taken over the work, or the player is gone."""


def owe(player_id: int) -> None:
    """Records that the player's totals need a rebuild.

    Call it in the transaction that changes how past games count, and rebuild after that.
    """
    chores.begin(Task.RECOUNT, player_id)


def note(game: Game, change: Change) -> None:
    """Tells a rebuild under way, if there is one. The caller holds the player's lock."""
    if recount := chores.of_player(Task.RECOUNT, game.player_id).exclude(claim=None).first():
        recount.changes.append([change, game.pk])
        recount.save(update_fields=["changes"])


class Claim:
    def __init__(self, player_id: int) -> None:
        token = uuid4()
        with transaction.atomic():
            player = store.lock_player(player_id)
            if player is None:
                raise Superseded
            chores.begin(Task.RECOUNT, player_id, claim=token, changes=[])
        self.player = player
        self._row = chores.of_player(Task.RECOUNT, player_id).filter(claim=token)

    def changes(self) -> list[tuple[str, int]]:
        """What has been noted since the claim, with each game's id, in order."""
        noted = self._row.values_list("changes", flat=True).first()
        if noted is None:
            raise Superseded
        return [(change, game_id) for change, game_id in noted]

    def store(self, sums: Mapping[Any, Iterable[models.Model]], changes_counted: int) -> bool:
        """Makes the player's rows of each model these. Returns whether that ended the rebuild."""
        writes = [write for model, rows in sums.items() for write in self._differences(model, rows)]
        is_done = False

        def write_some() -> bool:
            nonlocal is_done
            with self._locked() as changes:
                _write(writes[: batches.GAMES])
                del writes[: batches.GAMES]
                if is_done := not writes and len(changes) == changes_counted:
                    self._row.delete()
            return bool(writes)

        batches.repeat(write_some)
        return is_done

    @contextmanager
    def _locked(self) -> Iterator[list[tuple[str, int]]]:
        with transaction.atomic():
            store.lock_player(self.player.pk)
            yield self.changes()

    def _differences(self, model: Any, rows: Iterable[Any]) -> Iterator[tuple[Any, bool]]:
        """Each row to be written, and whether it stays."""
        key = [model._meta.get_field(name).attname for name in _key_of(model)]
        names = [field.attname for field in model._meta.fields if not field.primary_key]
        wanted = {tuple(getattr(row, name) for name in key): row for row in rows}
        for stored in model.objects.filter(player=self.player).values("pk", *names):
            identity = tuple(stored[name] for name in key)
            if identity not in wanted:
                yield model(pk=stored["pk"]), False
            elif all(getattr(wanted[identity], name) == stored[name] for name in names):
                del wanted[identity]
        yield from ((row, True) for row in wanted.values())


def _key_of(model: Any) -> list[str]:
    (unique,) = (each for each in model._meta.constraints if hasattr(each, "fields"))
    return list(unique.fields)


def _write(writes: list[tuple[Any, bool]]) -> None:
    for model in dict.fromkeys(type(row) for row, _ in writes):
        dropped = [row.pk for row, stays in writes if type(row) is model and not stays]
        kept = [row for row, stays in writes if type(row) is model and stays]
        model.objects.filter(pk__in=dropped).delete()
        for row in kept:
            # Matched by its key, as a game that just finished may have made the row.
            row.pk = None
        names = [field.name for field in model._meta.fields if not field.primary_key]
        model.objects.bulk_create(
            kept, update_conflicts=True, unique_fields=_key_of(model), update_fields=names
        )
