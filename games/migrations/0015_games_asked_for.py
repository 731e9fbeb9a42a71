from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_seal_open_challenges"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="asked_for",
            field=models.BooleanField(default=True, help_text="Unless a page dealt it by itself."),
        ),
    ]
