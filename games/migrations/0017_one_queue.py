import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_why_a_race_is_unrated"),
    ]

    operations = [
        migrations.AddField(
            model_name="chore",
            name="changes",
            field=models.JSONField(
                default=list, help_text="What games have done during a recount."
            ),
        ),
        migrations.AddField(
            model_name="chore",
            name="claim",
            field=models.UUIDField(help_text="Of the work that is under way.", null=True),
        ),
        migrations.AddField(
            model_name="chore",
            name="heir",
            field=models.ForeignKey(
                help_text="Of a departing guest.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="chore",
            name="name",
            field=models.CharField(max_length=64, null=True),
        ),
        migrations.AddField(
            model_name="chore",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="chore",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="chores",
                to="games.game",
            ),
        ),
        migrations.AlterField(
            model_name="chore",
            name="task",
            field=models.CharField(
                choices=[
                    ("judge", "Judge"),
                    ("pack", "Pack"),
                    ("review", "Review"),
                    ("depart", "Depart"),
                    ("recount", "Recount"),
                    ("settle", "Settle"),
                    ("daily", "Daily"),
                    ("stock", "Stock"),
                    ("mine", "Mine"),
                ],
                max_length=8,
            ),
        ),
        migrations.AddConstraint(
            model_name="chore",
            constraint=models.UniqueConstraint(
                fields=("player", "task"), name="one_chore_a_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="chore",
            constraint=models.UniqueConstraint(fields=("name", "task"), name="one_chore_a_name"),
        ),
    ]
