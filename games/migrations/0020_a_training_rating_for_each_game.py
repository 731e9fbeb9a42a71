import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

FIGURES = "player_id, points, doubt, tried, solved, streak, best_streak"


class Migration(migrations.Migration):
    """The primary key changes, so the rows are copied to a new table. All were Klondike's."""

    dependencies = [("games", "0019_drop_the_other_queues")]

    operations = [
        migrations.CreateModel(
            name="NewTrainee",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("points", models.FloatField(default=1500)),
                (
                    "doubt",
                    models.FloatField(
                        default=250, help_text="The standard deviation of the points."
                    ),
                ),
                ("kind", models.CharField(max_length=16)),
                ("tried", models.PositiveIntegerField(default=0, help_text="First attempts.")),
                ("solved", models.PositiveIntegerField(default=0)),
                ("streak", models.PositiveIntegerField(default=0)),
                ("best_streak", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="trainees",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["kind", "tried"], name="keenest_trainee")],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "kind"), name="one_trainee")
                ],
            },
        ),
        migrations.RunSQL(
            f"INSERT INTO games_newtrainee (kind, {FIGURES}) "
            f"SELECT 'klondike', {FIGURES} FROM games_trainee",
            migrations.RunSQL.noop,
        ),
        migrations.DeleteModel("Trainee"),
        migrations.RenameModel("NewTrainee", "Trainee"),
    ]
