from django.db import migrations, models

import games.models.deals


class Migration(migrations.Migration):
    dependencies = [("games", "0012_queue_finished_games")]

    operations = [
        migrations.AddField(
            model_name="challenge",
            name="joined",
            field=models.JSONField(
                default=list,
                help_text="Every attempt's id, in order. A deleted one keeps its number.",
            ),
        ),
        migrations.AddField(
            model_name="deal",
            name="fingerprint",
            field=games.models.deals.FingerprintField(
                default="",
                help_text="Shared with copies: typed in, or from a later move.",
                max_length=32,
            ),
        ),
        migrations.AlterField(
            model_name="deal",
            name="sealed_until",
            field=models.DateTimeField(
                blank=True,
                help_text="The end of the race or the challenge on its cards.",
                null=True,
            ),
        ),
        migrations.AddIndex(
            model_name="deal", index=models.Index(fields=["fingerprint"], name="copies")
        ),
    ]
