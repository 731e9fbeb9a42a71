import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0029_training_themes"),
    ]

    operations = [
        migrations.AddField(
            model_name="challenge",
            name="counted",
            field=models.JSONField(
                default=dict, help_text="The places that friends' scores hold, by attempt's id."
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="is_declined",
            field=models.BooleanField(default=False, help_text="By its addressee."),
        ),
        migrations.AddField(
            model_name="player",
            name="takes_challenges",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="race",
            name="series",
            field=models.BigIntegerField(
                db_index=True, help_text="For a rematch, the id of the first race.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="challenge",
            name="addressee",
            field=models.ForeignKey(
                help_text="Whom it was sent to.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.CreateModel(
            name="Friend",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "ahead",
                    models.PositiveIntegerField(
                        default=0, help_text="How often the player came ahead."
                    ),
                ),
                ("behind", models.PositiveIntegerField(default=0)),
                ("level", models.PositiveIntegerField(default=0)),
                (
                    "met_at",
                    models.DateTimeField(help_text="The last time, which the next three describe."),
                ),
                ("kind", models.CharField(max_length=16)),
                ("mode", models.CharField(max_length=40)),
                (
                    "number",
                    models.PositiveSmallIntegerField(help_text="The other's, as in “Player 2”."),
                ),
                (
                    "nickname",
                    models.ForeignKey(
                        help_text="The last one seen.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.nickname",
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="friends",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["player", "-met_at"], name="latest_friends")],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "other"), name="one_friend")
                ],
            },
        ),
    ]
