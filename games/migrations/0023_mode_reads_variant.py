from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0022_one_format_each")]

    operations = [
        migrations.AlterField("game", "mode", models.CharField("variant", max_length=40)),
        migrations.AlterField("race", "mode", models.CharField("variant", max_length=40)),
    ]
