from django.db import migrations, models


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
    ]
