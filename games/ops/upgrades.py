"""What follows the migrations. A migration can't run today's code, so that work is done here."""

from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.ops import housekeeping, site_settings
from games.training.services import positions


def is_up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def finish_migrating(plan: Any = None, **kwargs: Any) -> None:
    if plan is None:  # `flush` sends the same signal.
        return
    if is_up_to_date():
        site_settings.note_changes()
        housekeeping.finish_players_chores()
        if plan:
            positions.give_themes()
