from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_resumable_work"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="level",
            field=models.CharField(
                blank=True,
                choices=[
                    ("easy", "Easy"),
                    ("medium", "Medium"),
                    ("hard", "Hard"),
                    ("unwinnable", "Unwinnable"),
                ],
                help_text="Once graded.",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="points",
            field=models.IntegerField(default=0, help_text="The sum of the scores, for a mean."),
        ),
        migrations.AddField(
            model_name="game",
            name="paused",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="game",
            name="origin",
            field=models.CharField(
                choices=[
                    ("random", "Random deal"),
                    ("winnable", "Winnable deal"),
                    ("level", "Picked by level"),
                    ("stand-in", "Stand-in deal"),
                    ("daily", "Daily deal"),
                    ("puzzle", "Catalogue puzzle"),
                    ("practice", "Practice"),
                ],
                max_length=16,
                verbose_name="origin",
            ),
        ),
    ]
