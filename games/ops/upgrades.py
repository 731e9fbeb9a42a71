"""What comes before and after the migrations, which can't themselves run today's code."""

from typing import Any

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.ops import housekeeping, site_settings
from games.training.services import positions


def is_up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def refuse_going_back(plan: Any = (), **kwargs: Any) -> None:
    """Refuses before the first step, which would already drop the newest tables."""
    if any(is_backwards and step.app_label == "games" for step, is_backwards in plan):
        raise CommandError("Going back would lose data; restore a backup instead.")


def finish_migrating(plan: Any = None, **kwargs: Any) -> None:
    if plan is None:  # `flush` sends the same signal.
        return
    if is_up_to_date():
        site_settings.note_changes()
        housekeeping.finish_players_chores()
        if plan:
            positions.give_themes()
