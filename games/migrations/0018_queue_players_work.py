from typing import Any

from django.db import migrations

TASKS = {"Departure": ("depart", ["player_id", "heir_id"]), "Recount": ("recount", ["player_id"])}


def into_the_queue(apps: Any, schema_editor: Any) -> None:
    chore = apps.get_model("games", "Chore")
    for name, (task, fields) in TASKS.items():
        rows = apps.get_model("games", name).objects.values("since", *fields)
        chores = (chore(task=task, due_at=row.pop("since"), **row) for row in rows)
        chore.objects.bulk_create(chores, batch_size=500)


def out_of_the_queue(apps: Any, schema_editor: Any) -> None:
    chores = apps.get_model("games", "Chore").objects
    for name, (task, fields) in TASKS.items():
        model = apps.get_model("games", name)
        rows = chores.filter(task=task).values(*fields)
        model.objects.bulk_create((model(**row) for row in rows), batch_size=500)
    chores.filter(game=None).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0017_one_queue")]

    operations = [migrations.RunPython(into_the_queue, out_of_the_queue)]
