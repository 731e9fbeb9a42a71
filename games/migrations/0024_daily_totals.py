from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.utils import timezone


def ask_for_recounts(apps: Any, schema_editor: Any) -> None:
    """The streaks and badges of those who have played a daily deal are counted after `migrate`."""
    chore = apps.get_model("games", "Chore")
    played = apps.get_model("games", "Game").objects.filter(deal__day__isnull=False)
    players = played.values_list("player", flat=True).distinct()
    chores = (chore(task="recount", player_id=each, due_at=timezone.now()) for each in players)
    chore.objects.bulk_create(chores, batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0023_mode_reads_variant"),
    ]

    operations = [
        migrations.CreateModel(
            name="DailyTotals",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "streak",
                    models.PositiveIntegerField(
                        default=0, help_text="The run that ends on `last_won`."
                    ),
                ),
                ("best_streak", models.PositiveIntegerField(default=0)),
                (
                    "last_won",
                    models.DateField(help_text="The last day that was won on the day.", null=True),
                ),
                (
                    "last_tried",
                    models.DateField(help_text="The last day with a finished attempt.", null=True),
                ),
                (
                    "tried",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="The attempts of `last_tried`."
                    ),
                ),
                (
                    "months",
                    models.JSONField(
                        default=dict,
                        help_text="By each month's first day: its days won, then or later.",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player",), name="one_daily_total")
                ],
            },
        ),
        migrations.RunPython(ask_for_recounts, migrations.RunPython.noop),
    ]
