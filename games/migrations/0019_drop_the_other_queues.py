from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0018_queue_players_work")]

    operations = [migrations.DeleteModel(name="Departure"), migrations.DeleteModel(name="Recount")]
