import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.site


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_deadlines_and_progress"),
    ]

    operations = [
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.models.site.new_code,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=80, verbose_name="who it is for")),
                (
                    "places",
                    models.PositiveIntegerField(
                        default=1,
                        help_text="How many people may sign up with the link.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                        verbose_name="places",
                    ),
                ),
                ("used", models.PositiveIntegerField(default=0, verbose_name="places taken")),
                ("expires_at", models.DateTimeField(verbose_name="expires")),
            ],
            options={
                "verbose_name": "invitation",
                "verbose_name_plural": "invitations",
            },
        ),
        migrations.CreateModel(
            name="SettingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40, verbose_name="setting")),
                ("value", models.CharField(blank=True, max_length=200, verbose_name="value")),
                (
                    "at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="since"),
                ),
            ],
            options={
                "verbose_name": "change of setting",
                "verbose_name_plural": "changes of settings",
            },
        ),
        migrations.AlterModelOptions(
            name="heldwin",
            options={"verbose_name": "game to check", "verbose_name_plural": "games to check"},
        ),
        migrations.AddField(
            model_name="game",
            name="longest_pause",
            field=models.FloatField(default=0, verbose_name="longest pause, in seconds"),
        ),
        migrations.AddField(
            model_name="totals",
            name="won_in_doubt",
            field=models.PositiveIntegerField(default=0, help_text="Held or struck."),
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=300)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_open", models.BooleanField(default=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="games.game",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("is_open", True)), fields=["game"], name="open_reports"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("game", "reporter"), name="one_report")
                ],
            },
        ),
    ]
