from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0027_copied_moves")]

    operations = [
        # The rows that exist get version 1, and so are stale.
        *(
            operation(model, "version", models.PositiveSmallIntegerField(default=version))
            for model in ("analysis", "mistake")
            for operation, version in ((migrations.AddField, 1), (migrations.AlterField, 2))
        ),
        migrations.AddField("mistake", "theme", models.CharField(default="other", max_length=20)),
        migrations.AddField(
            "mistake",
            "cause",
            models.JSONField(default=list, help_text="What the move did, stored as the reason is"),
        ),
        migrations.AddField(
            "mistake", "cards", models.TextField(blank=True, help_text="That the cause speaks of")
        ),
    ]
