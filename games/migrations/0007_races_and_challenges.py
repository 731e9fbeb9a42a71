import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.together


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_levels_and_pauses"),
    ]

    operations = [
        migrations.CreateModel(
            name="Challenge",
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
                        default=games.models.together.new_code,
                        max_length=24,
                        unique=True,
                        verbose_name="code",
                    ),
                ),
                (
                    "address_tag",
                    models.CharField(help_text="Stands for its maker's address.", max_length=32),
                ),
                (
                    "has_news",
                    models.BooleanField(default=False, help_text="Its maker has a result to see."),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="made"),
                ),
                ("closes_at", models.DateTimeField(db_index=True, verbose_name="closes")),
            ],
            options={
                "verbose_name": "challenge",
                "verbose_name_plural": "challenges",
            },
        ),
        migrations.CreateModel(
            name="Race",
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
                        default=games.models.together.new_code,
                        max_length=24,
                        unique=True,
                        verbose_name="code",
                    ),
                ),
                ("kind", models.CharField(max_length=16, verbose_name="game")),
                ("mode", models.CharField(max_length=40, verbose_name="mode")),
                ("minutes", models.PositiveSmallIntegerField(verbose_name="minutes")),
                ("is_quick", models.BooleanField(default=False, verbose_name="paired by the site")),
                ("rated", models.BooleanField(default=False, verbose_name="rated")),
                (
                    "address_tag",
                    models.CharField(help_text="Stands for its maker's address.", max_length=32),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="made"),
                ),
                (
                    "seen_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="Someone was in the room then."
                    ),
                ),
                ("starts_at", models.DateTimeField(null=True, verbose_name="start")),
                ("ends_at", models.DateTimeField(help_text="The time limit.", null=True)),
                ("settled_at", models.DateTimeField(null=True, verbose_name="end")),
            ],
            options={
                "verbose_name": "race",
                "verbose_name_plural": "races",
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=16)),
                ("mode", models.CharField(max_length=40)),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("points", models.IntegerField(help_text="The rating as it is shown.")),
                ("races", models.PositiveIntegerField(help_text="Rated ones, so far.")),
            ],
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=16)),
                ("mode", models.CharField(max_length=40)),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("points", models.IntegerField(help_text="The rating as it is shown.")),
                ("races", models.PositiveIntegerField(help_text="Rated ones, so far.")),
                ("change", models.IntegerField()),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(verbose_name="seat")),
                (
                    "bot",
                    models.CharField(
                        blank=True,
                        choices=[("easy", "Beginner"), ("medium", "Regular"), ("hard", "Expert")],
                        max_length=8,
                        verbose_name="bot",
                    ),
                ),
                (
                    "script",
                    models.JSONField(
                        default=list, help_text="A bot's [second, action, home, hidden]s."
                    ),
                ),
                ("present_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("has_left", models.BooleanField(default=False, verbose_name="left")),
                (
                    "earlier_wins",
                    models.PositiveIntegerField(default=0, help_text="Before this rematch."),
                ),
                ("place", models.PositiveSmallIntegerField(null=True, verbose_name="place")),
                (
                    "result",
                    models.JSONField(
                        help_text="A `kinds.results.Result`, once settled.", null=True
                    ),
                ),
            ],
            options={
                "verbose_name": "seat",
                "verbose_name_plural": "seats",
            },
        ),
        migrations.AddField(
            model_name="deal",
            name="sealed_until",
            field=models.DateTimeField(
                blank=True,
                help_text="The end of the race or the challenge that is on it.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="watch_code",
            field=models.CharField(default="", help_text="While friends may watch.", max_length=24),
        ),
        migrations.AddField(
            model_name="player",
            name="has_news",
            field=models.BooleanField(
                default=False, help_text="Of a challenge, to show in the menu."
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="deadline",
            field=models.DateTimeField(
                blank=True,
                help_text="When a race ends, or any other game becomes practice.",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="origin",
            field=models.CharField(
                choices=[
                    ("random", "Random deal"),
                    ("winnable", "Winnable deal"),
                    ("level", "Picked by level"),
                    ("stand-in", "Stand-in deal"),
                    ("daily", "Daily deal"),
                    ("race", "Race"),
                    ("challenge", "Challenge"),
                    ("puzzle", "Catalogue puzzle"),
                    ("practice", "Practice"),
                ],
                max_length=16,
                verbose_name="origin",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("origin", "challenge")),
                fields=("deal", "player"),
                name="one_challenge_attempt",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("watch_code", ""), _negated=True),
                fields=("watch_code",),
                name="one_watch_code",
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="addressee",
            field=models.ForeignKey(
                help_text="If it was sent back.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="deal",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="challenge",
                to="games.deal",
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="first_game",
            field=models.ForeignKey(
                help_text="The one it was made from.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="maker",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="challenges",
                to=settings.AUTH_USER_MODEL,
                verbose_name="maker",
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="deal",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="race",
                to="games.deal",
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="previous",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="rematch",
                to="games.race",
            ),
        ),
        migrations.AddField(
            model_name="rating",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="ratings",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rating_changes",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="game",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="seat",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="seats",
                to=settings.AUTH_USER_MODEL,
                verbose_name="player",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="race",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seats",
                to="games.race",
            ),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="seat",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rating_change",
                to="games.seat",
            ),
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(
                condition=models.Q(("settled_at", None)), fields=["starts_at"], name="open_races"
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["kind", "mode", "-points"], name="best_rated"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(
                fields=("player", "kind", "mode"), name="one_rating"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("race", "number"), name="one_seat_a_number"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("race", "player"), name="one_seat_a_player"),
        ),
        migrations.AddConstraint(
            model_name="ratingchange",
            constraint=models.UniqueConstraint(
                fields=("player", "kind", "mode", "races"), name="one_change"
            ),
        ),
    ]
