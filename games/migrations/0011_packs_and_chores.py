import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_plainer_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="Chore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "task",
                    models.CharField(
                        choices=[("judge", "Judge"), ("pack", "Pack"), ("review", "Review")],
                        max_length=8,
                    ),
                ),
                ("due_at", models.DateTimeField(help_text="Put off while a process works on it.")),
            ],
        ),
        migrations.CreateModel(
            name="Pack",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "first",
                    models.PositiveIntegerField(help_text="The version that it starts from."),
                ),
                ("steps", models.BinaryField()),
            ],
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="verdict_pending",
        ),
        migrations.AddField(
            model_name="chore",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="chores",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="pack",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="packs",
                to="games.game",
            ),
        ),
        migrations.AddIndex(
            model_name="chore",
            index=models.Index(fields=["task", "due_at"], name="chores_due"),
        ),
        migrations.AddConstraint(
            model_name="chore",
            constraint=models.UniqueConstraint(fields=("game", "task"), name="one_chore"),
        ),
        migrations.AddConstraint(
            model_name="pack",
            constraint=models.UniqueConstraint(fields=("game", "first"), name="one_pack"),
        ),
    ]
