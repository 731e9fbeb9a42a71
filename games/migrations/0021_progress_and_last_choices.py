"""Gives every finished Klondike game its progress, and files remembered choices under Klondike."""

from collections.abc import Iterator
from typing import Any

from django.db import migrations

BATCH = 500


def batches(rows: Any) -> Iterator[list[Any]]:
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:BATCH]):
        yield batch
        last = batch[-1].pk


def count_cards(apps: Any, schema_editor: Any) -> None:
    """Release 1.0 kept no progress. Each column of its snapshots starts with its hidden count."""
    games = apps.get_model("games", "Game").objects
    finished = games.filter(kind="klondike", finished_at__isnull=False).exclude(origin="training")
    for batch in batches(finished.filter(home=None).only("snapshot")):
        for game in batch:
            game.home = sum(game.snapshot["up"])
            game.hidden = sum(int(column[0]) for column in game.snapshot["columns"].split())
        games.bulk_update(batch, ["home", "hidden"])


def file_choices(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("games", "Player").objects
    choosers = players.filter(preferences__has_any_keys=["draw", "scoring", "deal", "level"])
    for batch in batches(choosers.only("preferences")):
        for chosen in (player.preferences for player in batch):
            family = "vegas" if chosen.pop("scoring", "") == "vegas" else "draw"
            chosen["klondike-variant"] = family + chosen.pop("draw", "1")
            for name in chosen.keys() & {"deal", "level"}:
                chosen[f"klondike-{name}"] = chosen.pop(name)
        players.bulk_update(batch, ["preferences"])


class Migration(migrations.Migration):
    dependencies = [("games", "0020_a_training_rating_for_each_game")]

    operations = [
        migrations.RunPython(count_cards, migrations.RunPython.noop),
        migrations.RunPython(file_choices, migrations.RunPython.noop),
    ]
