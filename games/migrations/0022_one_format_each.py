"""Gives Klondike's snapshots one format, and reviews another."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import migrations
from django.utils import timezone

BATCH = 500


def batches(rows: Any) -> Iterator[list[Any]]:
    batch = list(rows.order_by("pk")[:BATCH])
    while batch:
        yield batch
        batch = list(rows.filter(pk__gt=batch[-1].pk).order_by("pk")[:BATCH])


def renumber_vegas_snapshots(apps: Any, schema_editor: Any, old: int, new: int) -> None:
    Game, Step, Pack = (apps.get_model("games", name) for name in ("Game", "Step", "Pack"))
    vegas = Game.objects.filter(kind="klondike", snapshot__has_key="passes_left")
    for games in batches(vegas.only("snapshot")):
        for steps in batches(Step.objects.filter(game__in=games).only("snapshot")):
            _renumber(Step, steps, new)
        for pack in Pack.objects.filter(game__in=games).iterator(BATCH):
            stored = bytes(pack.steps)
            # A damaged pack stays as it is, for `verify_games` to report.
            with suppress(zlib.error):
                lines = zlib.decompress(stored[1:])
                lines = lines.replace(b'"format":%d' % old, b'"format":%d' % new)
                pack.steps = stored[:1] + zlib.compress(lines, 9)
                pack.save(update_fields=["steps"])
        _renumber(Game, games, new)


def _renumber(model: Any, rows: list[Any], number: int) -> None:
    for row in rows:
        row.snapshot["format"] = number
    model.objects.bulk_update(rows, ["snapshot"])


def reopen_reviews_with_no_marks(apps: Any, schema_editor: Any) -> None:
    """They keep what they found. Being `hurried`, they gain the rest when next opened."""
    Review = apps.get_model("games", "Review")
    for reviews in batches(Review.objects.exclude(findings__has_key="coaching")):
        for review in reviews:
            review.findings = {"cause": None, **review.findings, "format": 2, "hurried": True}
        Review.objects.bulk_update(reviews, ["findings"])


def queue_peg_reviews(apps: Any, schema_editor: Any) -> None:
    Game, Chore = (apps.get_model("games", name) for name in ("Game", "Chore"))
    recent = Game.objects.filter(
        kind="pegs",
        depth__gt=0,
        finished_at__gt=timezone.now() - timedelta(days=30),
        player__is_guest=False,
    )
    for games in batches(recent.only("finished_at")):
        chores = [Chore(game=game, task="review", due_at=game.finished_at) for game in games]
        Chore.objects.bulk_create(chores, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0021_progress_and_last_choices")]

    operations = [
        migrations.RunPython(
            partial(renumber_vegas_snapshots, old=2, new=1),
            partial(renumber_vegas_snapshots, old=1, new=2),
        ),
        migrations.RunPython(reopen_reviews_with_no_marks, migrations.RunPython.noop),
        migrations.RunPython(queue_peg_reviews, migrations.RunPython.noop),
    ]
