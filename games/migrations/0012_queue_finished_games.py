from datetime import timedelta
from typing import Any

from django.core.management import CommandError
from django.db import migrations, models
from django.utils import timezone


def queue_finished_games(apps: Any, schema_editor: Any) -> None:
    now = timezone.now()
    finished = apps.get_model("games", "Game").objects.filter(finished_at__isnull=False)
    wanted = {
        "pack": finished.filter(steps__version=0),
        "judge": finished.filter(deal_verdict="pending"),
        "review": finished.filter(
            kind="klondike",
            depth__gt=0,
            finished_at__gt=now - timedelta(days=30),
            player__is_guest=False,
            player__is_bot=False,
            review__accuracy__isnull=True,
        ).exclude(origin="training"),
    }
    with schema_editor.connection.cursor() as cursor:
        for task, games in wanted.items():
            rows = games.values_list("pk", "finished_at", models.Value(task))
            select, values = rows.query.get_compiler(schema_editor.connection.alias).as_sql()
            cursor.execute(f"INSERT INTO games_chore (game_id, due_at, task) {select}", values)


def keep_packs(apps: Any, schema_editor: Any) -> None:
    if apps.get_model("games", "Pack").objects.exists():
        raise CommandError("Going back would lose the packed games; restore a backup instead.")


class Migration(migrations.Migration):
    dependencies = [("games", "0011_packs_and_chores")]

    operations = [migrations.RunPython(queue_finished_games, keep_packs)]
