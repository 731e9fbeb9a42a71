"""Locks a player, and reads and saves a game in play. Each field of `Game` is in a list here."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from engine.contract import Json
from engine.play.steps import MOVED_ON
from games.database.statements import Columns, Select
from games.models import Game, Player, Step
from games.models.packing import StepValues
from games.refusals import Code, RequestError

LIVE_FIELDS = (
    "snapshot",
    "version",
    "depth",
    "redo_depth",
    "total_moves",
    "score",
    "moves",
    "assisted",
    "paused",
    "started_at",
    "seconds",
    "playing_seconds",
    "away_seconds",
    "longest_pause",
    "open_until",
)
"""What play changes before a game ends. None of them is indexed."""

WATCHED_FIELDS = (
    "version",
    "player",
    "status",
    "origin",
    "deadline",
    "assisted",
    "paused",
    "away_seconds",
    "open_until",
)
"""A move rests on these, and they may change with no new version. It is saved only if none has."""

STEADY_FIELDS = (
    "id",
    "deal",
    "kind",
    "mode",
    "revision",
    "signed_in",
    "asked_for",
    "watch_code",
    "standing",
    "deal_verdict",
    "home",
    "hidden",
    "finished_at",
)
"""Read with the game. A move neither writes them nor rests on a change to them."""

UNREAD_FIELDS = ("uuid", "created_at", "records")
"""A move has no use for these, which are slow to decode."""

POLICY_FIELDS = ("id", "is_active", "is_staff", "is_superuser", "is_guest", "is_bot", "is_hidden")
"""What is read of a locked player. Any other field costs a query on first use."""

_lock_player = Select(Player, only=POLICY_FIELDS, lock=True)
_read_game = Select(Game, only=list(dict.fromkeys(LIVE_FIELDS + WATCHED_FIELDS + STEADY_FIELDS)))
_live = Columns(Game, LIVE_FIELDS)
_watched = Columns(Game, WATCHED_FIELDS)
_step = Columns(Step, StepValues._fields)

_SAVE = f"UPDATE games_game SET {_live.assigned} WHERE id = %s"
_ADD_STEP = f"INSERT INTO games_step (game_id, {_step.names}) VALUES (%s, {_step.marks})"
_SAVE_IF_UNCHANGED = f"""
    UPDATE games_game SET {_live.assigned} WHERE id = %s AND {_watched.unchanged} AND EXISTS (
        SELECT 1 FROM games_player WHERE id = %s AND is_active
        {"FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""}
    )
"""


def lock_player(player_id: int) -> Player | None:
    """Takes the lock that orders every write to a player's games and totals."""
    return _lock_player(player_id)


def lock_players(player_ids: Iterable[int | None]) -> dict[int, Player]:
    """Locks several players in the order of their ids, and returns those who still exist.

    Call it before locking any of them alone, or two transactions may wait for each other.
    """
    locked = map(lock_player, sorted(set(filter(None, player_ids))))
    return {player.pk: player for player in locked if player}


def read_game(game_id: int) -> Game | None:
    return _read_game(game_id)


def save_progress(game: Game, steps: Sequence[StepValues] = ()) -> None:
    """Saves the live fields and adds the steps. The caller holds the player's lock."""
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        cursor.execute(_SAVE, [*_live.values(game, database), game.pk])
        for step in steps:
            cursor.execute(_ADD_STEP, [game.pk, *_step.values(step, database)])


def as_read(game: Game) -> list[Any]:
    """Returns the watched values, for `save_if_unchanged`. Call it before changing the game."""
    return _watched.values(game, connections[DEFAULT_DB_ALIAS])


def save_if_unchanged(game: Game, steps: Sequence[StepValues], read: list[Any]) -> bool:
    """Takes the player's lock and commits, unless they are banned or the row is not as `read`."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    values = [*_live.values(game, database), game.pk, *read, game.player_id]
    if database.vendor == "postgresql":
        # One statement is one round trip, so the lock is never held across the network.
        rows = ", ".join([f"({_step.marks})"] * len(steps))
        statement = f"""
            WITH saved AS ({_SAVE_IF_UNCHANGED} RETURNING id)
            INSERT INTO games_step (game_id, {_step.names})
            SELECT * FROM saved, (VALUES {rows}) AS steps
        """
        values += [value for step in steps for value in _step.values(step, database)]
        return bool(database.execute_prepared(statement, values))
    with transaction.atomic(savepoint=False), database.cursor() as cursor:
        cursor.execute(_SAVE_IF_UNCHANGED, values)
        if not cursor.rowcount:
            return False
        for step in steps:
            cursor.execute(_ADD_STEP, [game.pk, *_step.values(step, database)])
    return True


_AT_DEPTH = """
    SELECT snapshot, (
        SELECT automatic FROM games_step WHERE game_id = here.game_id AND version = here.version + 1
    )
    FROM games_step AS here WHERE game_id = %s AND depth = %s ORDER BY version DESC LIMIT 1
"""


def undo_target(game: Game, depth: int, direction: int) -> tuple[int, Json]:
    """Returns the depth where an undo or a redo stops, past automatic moves, and its snapshot."""
    with connection.cursor() as cursor:
        while True:
            cursor.execute(_AT_DEPTH, [game.pk, depth])
            if (found := cursor.fetchone()) is None:  # It has ended, and been packed or deleted.
                raise RequestError(Code.STALE, MOVED_ON)
            snapshot, is_passed_through = found
            if not is_passed_through:
                return depth, json.loads(snapshot)
            depth += direction
