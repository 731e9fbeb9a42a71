from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_review_accuracy"),
    ]

    operations = [
        migrations.RemoveIndex("game", "luck_pending"),
        migrations.RenameField("game", "luck", "deal_verdict"),
        migrations.RenameField("game", "reach", "redo_depth"),
        migrations.RenameField("game", "effort", "total_moves"),
        migrations.AddIndex(
            "game",
            models.Index(
                condition=models.Q(("deal_verdict", "pending")),
                fields=["deal_verdict"],
                name="verdict_pending",
            ),
        ),
    ]
