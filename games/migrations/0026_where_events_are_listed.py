from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0025_streaks_by_own_day")]

    operations = [
        migrations.AlterField(
            "event",
            "is_listed",
            models.BooleanField("public", default=False, help_text="Listed on Together"),
        ),
    ]
