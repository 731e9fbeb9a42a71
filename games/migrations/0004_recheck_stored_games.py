from itertools import pairwise
from typing import Any

from django.db import migrations
from django.db.models import CharField, Q, Value
from django.db.models.functions import Cast, Concat


def measure_pauses(apps: Any, schema_editor: Any) -> None:
    """For the games whose pace is still to be judged, by the site or by staff."""
    games, steps = (apps.get_model("games", name).objects for name in ("Game", "Step"))
    waiting = games.filter(Q(status="playing", started_at__isnull=False) | Q(standing="held"))
    for pk in list(waiting.values_list("pk", flat=True)):
        moves = steps.filter(game_id=pk, version__gt=0).order_by("version")
        pauses = (b - a for a, b in pairwise(moves.values_list("at", flat=True)))
        longest = max((pause.total_seconds() for pause in pauses), default=0)
        games.filter(pk=pk).update(longest_pause=longest)


def recount_records(apps: Any, schema_editor: Any) -> None:
    """Release 1.0 let held and struck games set a player's records."""
    games, recounts = (apps.get_model("games", name).objects for name in ("Game", "Recount"))
    doubted = games.filter(standing__in=["held", "struck"])
    owed = [recounts.model(player_id=pk) for pk in set(doubted.values_list("player_id", flat=True))]
    recounts.bulk_create(owed, batch_size=500, ignore_conflicts=True)


def forget_deleted_players(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("games", "Player").objects
    log = apps.get_model("admin", "LogEntry").objects
    about_players = log.filter(content_type__app_label="games", content_type__model="player")
    living = players.annotate(as_text=Cast("pk", CharField())).values("as_text")
    about_players.exclude(object_id__in=living).update(
        object_repr=Concat(Value("deleted~"), "object_id", output_field=CharField())
    )


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("games", "0003_invitations_and_reports"),
    ]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (measure_pauses, recount_records, forget_deleted_players)
    ]
