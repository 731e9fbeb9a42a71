from datetime import UTC, datetime, time, timedelta
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def describe_dailies(apps: Any, schema_editor: Any) -> None:
    """Gives each daily attempt its deadline and its progress, and asks for its player's recount."""
    games, recounts = (apps.get_model("games", name).objects for name in ("Game", "Recount"))
    dailies = games.filter(origin="daily", deal__day__isnull=False)
    for pk, day, finished, snapshot in dailies.values_list(
        "pk", "deal__day", "finished_at", "snapshot"
    ).iterator():
        # Release 1.0's day was UTC's.
        fields: dict[str, Any] = {"deadline": datetime.combine(day + timedelta(1), time(), UTC)}
        if finished:
            fields["home"] = sum(snapshot["up"])
            fields["hidden"] = sum(int(column[0]) for column in snapshot["columns"].split())
        games.filter(pk=pk).update(**fields)
    player_ids = dailies.order_by().values_list("player_id", flat=True).distinct()
    recounts.bulk_create((recounts.model(player_id=pk) for pk in player_ids), batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Recount",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="deadline",
            field=models.DateTimeField(
                blank=True,
                help_text="If it is unfinished by then, the game becomes practice.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="hidden",
            field=models.PositiveSmallIntegerField(
                help_text="Cards then still face down.", null=True
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="home",
            field=models.PositiveSmallIntegerField(
                help_text="Cards up when the game ended.", null=True
            ),
        ),
        migrations.RunPython(describe_dailies, migrations.RunPython.noop),
    ]
