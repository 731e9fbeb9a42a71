import uuid

import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.players


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ("kind", models.CharField(max_length=16, verbose_name="game")),
                ("mode", models.CharField(max_length=40, verbose_name="mode")),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("random", "Random deal"),
                            ("winnable", "Winnable deal"),
                            ("daily", "Daily deal"),
                            ("puzzle", "Catalogue puzzle"),
                            ("practice", "Practice"),
                        ],
                        max_length=16,
                        verbose_name="origin",
                    ),
                ),
                (
                    "revision",
                    models.PositiveSmallIntegerField(verbose_name="revision of the rules"),
                ),
                ("signed_in", models.BooleanField(verbose_name="dealt while signed in")),
                ("snapshot", models.JSONField()),
                ("version", models.PositiveIntegerField(default=0, verbose_name="version")),
                (
                    "depth",
                    models.PositiveIntegerField(
                        default=0, help_text="Moves that undo can take back."
                    ),
                ),
                (
                    "reach",
                    models.PositiveIntegerField(
                        default=0, help_text="The depth that redo can return to."
                    ),
                ),
                (
                    "effort",
                    models.PositiveIntegerField(
                        default=0, help_text="Moves made, undone and redone."
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("playing", "In progress"), ("won", "Won"), ("lost", "Lost")],
                        default="playing",
                        max_length=8,
                        verbose_name="result",
                    ),
                ),
                ("score", models.IntegerField(default=0, verbose_name="score")),
                ("moves", models.PositiveIntegerField(default=0, verbose_name="moves")),
                ("assisted", models.BooleanField(default=False, verbose_name="assisted")),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("good", "In good standing"),
                            ("held", "Held for its speed"),
                            ("struck", "Struck"),
                        ],
                        default="good",
                        max_length=8,
                        verbose_name="standing",
                    ),
                ),
                (
                    "luck",
                    models.CharField(
                        blank=True,
                        help_text="The solver's verdict on the deal, or `pending`.",
                        max_length=12,
                    ),
                ),
                (
                    "records",
                    models.JSONField(
                        default=list, help_text="The personal records that this win set."
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="dealt"),
                ),
                (
                    "started_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="first move"),
                ),
                (
                    "finished_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="finished"),
                ),
                (
                    "seconds",
                    models.FloatField(default=0, verbose_name="seconds from first move to last"),
                ),
                ("playing_seconds", models.FloatField(default=0, verbose_name="seconds of play")),
                (
                    "away_seconds",
                    models.FloatField(
                        default=0, help_text="Time since the first move with no table."
                    ),
                ),
                (
                    "open_until",
                    models.FloatField(
                        default=0, help_text="Unix time until which a table is open."
                    ),
                ),
            ],
            options={
                "verbose_name": "game",
                "verbose_name_plural": "games",
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        max_length=24,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Za-z0-9][A-Za-z0-9_.-]{2,23}\\Z",
                                "Use 3 to 24 unaccented letters, digits, dots, dashes or underscores, starting with a letter or a digit.",
                            )
                        ],
                        verbose_name="username",
                    ),
                ),
                ("is_guest", models.BooleanField(default=False, verbose_name="guest")),
                ("is_bot", models.BooleanField(default=False, verbose_name="demo bot")),
                (
                    "is_hidden",
                    models.BooleanField(default=False, verbose_name="hidden from public pages"),
                ),
                ("preferences", models.JSONField(blank=True, default=dict)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
            managers=[
                ("objects", games.models.players.PlayerManager()),
            ],
        ),
        migrations.CreateModel(
            name="DayTotals",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=16)),
                ("mode", models.CharField(max_length=40)),
                ("day", models.DateField()),
                ("played", models.PositiveIntegerField(default=0)),
                ("won", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="days",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=16)),
                ("mode", models.CharField(max_length=40)),
                ("setup", models.JSONField()),
                ("known_winnable", models.BooleanField(default=False)),
                (
                    "spare",
                    models.BooleanField(
                        default=False, help_text="Solved ahead, and not dealt yet."
                    ),
                ),
                (
                    "day",
                    models.DateField(
                        blank=True, help_text="Set for the deal of that day.", null=True
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("spare", True)), fields=["kind", "mode"], name="spares"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("day__isnull", False)),
                        fields=("day", "kind", "mode"),
                        name="one_daily",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="review",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("findings", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="deal",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="games", to="games.deal"
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="games",
                to=settings.AUTH_USER_MODEL,
                verbose_name="player",
            ),
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.CharField(max_length=100)),
                (
                    "first",
                    models.FloatField(help_text="Null until the player qualifies.", null=True),
                ),
                ("second", models.FloatField(default=0)),
                ("third", models.FloatField(default=0)),
                ("reached_at", models.DateTimeField()),
                ("wins", models.PositiveIntegerField(default=0)),
                ("deals", models.PositiveIntegerField(default=0)),
                (
                    "expires",
                    models.DateField(help_text="The day after the board's period.", null=True),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Advice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("action", models.CharField(max_length=16)),
                (
                    "answer",
                    models.CharField(
                        blank=True, help_text="The move, or the verdict.", max_length=16
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="advice",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HeldWin",
            fields=[],
            options={
                "verbose_name": "held win",
                "verbose_name_plural": "held wins",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("games.game",),
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("depth", models.PositiveIntegerField()),
                ("action", models.CharField(max_length=16)),
                ("message_id", models.CharField(blank=True, help_text="As JSON.", max_length=160)),
                ("automatic", models.BooleanField(default=False)),
                ("at", models.DateTimeField()),
                ("snapshot", models.JSONField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Totals",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=16)),
                ("mode", models.CharField(max_length=40)),
                ("played", models.PositiveIntegerField(default=0)),
                ("won", models.PositiveIntegerField(default=0)),
                ("won_unassisted", models.PositiveIntegerField(default=0)),
                ("winnable", models.PositiveIntegerField(default=0)),
                ("streak", models.PositiveIntegerField(default=0)),
                ("best_streak", models.PositiveIntegerField(default=0)),
                ("best_score", models.IntegerField(default=0)),
                ("score_sum", models.BigIntegerField(default=0)),
                (
                    "score_bands",
                    models.JSONField(default=dict, help_text="Games by the band of their score."),
                ),
                ("seconds_played", models.FloatField(default=0)),
                ("best_seconds", models.FloatField(null=True)),
                ("winning_seconds", models.FloatField(default=0)),
                ("fewest_moves", models.PositiveIntegerField(null=True)),
                ("winning_moves", models.BigIntegerField(default=0)),
                ("practice_played", models.PositiveIntegerField(default=0)),
                ("practice_won", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="totals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("username"), name="username_in_any_case"
            ),
        ),
        migrations.AddConstraint(
            model_name="daytotals",
            constraint=models.UniqueConstraint(
                fields=("player", "kind", "mode", "day"), name="one_day"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "finished_at"], name="history"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["created_at"], name="newest"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "created_at"], name="newest_by_player"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["kind", "created_at"], name="newest_by_kind"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["mode", "created_at"], name="newest_by_mode"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["status", "created_at"], name="newest_by_status"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["standing", "created_at"], name="newest_by_standing"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["kind", "status", "created_at"], name="newest_by_kind_status"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["mode", "status", "created_at"], name="newest_by_mode_status"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("luck", "pending")), fields=["luck"], name="luck_pending"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("origin", "daily")),
                fields=("player", "deal"),
                name="one_daily_attempt",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=["board", "first", "second", "third", "reached_at", "player"], name="ranking"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("player", "board"), name="one_entry"),
        ),
        migrations.AddConstraint(
            model_name="advice",
            constraint=models.UniqueConstraint(
                fields=("game", "version", "action"), name="one_advice"
            ),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(fields=["game", "depth", "version"], name="line"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(fields=("game", "version"), name="one_step"),
        ),
        migrations.AddConstraint(
            model_name="totals",
            constraint=models.UniqueConstraint(fields=("player", "kind", "mode"), name="one_total"),
        ),
    ]
