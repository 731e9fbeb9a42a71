from typing import Any

from django.db import migrations, models


def explain_private_races(apps: Any, schema_editor: Any) -> None:
    begun = apps.get_model("games", "Race").objects.filter(starts_at__isnull=False)
    begun.filter(is_quick=False).update(why_unrated="not paired")


class Migration(migrations.Migration):
    dependencies = [("games", "0015_games_asked_for")]

    operations = [
        migrations.AddField(
            model_name="race",
            name="why_unrated",
            field=models.CharField(
                blank=True,
                choices=[
                    ("not paired", "Only a quick race between two people is rated."),
                    ("guest", "One of its players was a guest."),
                    ("one address", "Its players were at the same network address."),
                    ("too often", "These two had already had ten rated races that day."),
                    (
                        "stand-in",
                        "The solver had no deal ready, so this one was an easier stand-in.",
                    ),
                    ("all left", "Both of its players left."),
                    ("few moves", "Its winner made fewer than ten moves."),
                    ("in doubt", "The winning game was held for its speed, or struck by staff."),
                ],
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="skill",
            field=models.JSONField(
                default=list, help_text="A rated racer's [mu, sigma] at the start."
            ),
        ),
        migrations.RunPython(explain_private_races, migrations.RunPython.noop),
    ]
