from typing import Any

from django.db import migrations, models

from engine.registry import GAMES
from engine.training import theme_of, trap_of


def give_themes(apps: Any, schema_editor: Any) -> None:
    """A theme follows from a position and its solution, with no solver."""
    positions = apps.get_model("games", "Position").objects
    for position in list(positions.filter(kind__in=GAMES)):
        rules = GAMES[position.kind]
        if trap := trap_of(rules, rules.start(position.setup), position.solution):
            positions.filter(pk=position.pk).update(
                trap=trap, theme=theme_of(rules, trap["reason"])
            )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0028_first_deal"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="slip",
            field=models.JSONField(help_text="That move, why, and the snapshot before.", null=True),
        ),
        migrations.AddField(
            model_name="attempt",
            name="way",
            field=models.JSONField(
                help_text="A snapshot off the solution, and a win from it.", null=True
            ),
        ),
        migrations.AddField(
            model_name="position",
            name="theme",
            field=models.CharField(blank=True, default="", max_length=24),
        ),
        migrations.AddField(
            model_name="position",
            name="trap",
            field=models.JSONField(help_text="The natural move, and why it loses.", null=True),
        ),
        migrations.RunPython(give_themes, migrations.RunPython.noop),
    ]
