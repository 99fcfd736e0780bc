"""An inspection measures what decisions lost. Spare ladder deals are graded afresh, since those in
stock were kept because one repeatable player wins them."""

from typing import Any

from django.db import migrations, models


def drop_spare_deals(apps: Any, editor: Any) -> None:
    apps.get_model("games", "LadderDeal").objects.using(editor.connection.alias).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0028_themes_and_analysis_versions")]

    operations = [
        migrations.AddField(
            "inspection",
            "decisions",
            models.PositiveIntegerField(default=0, help_text="In a ladder game"),
        ),
        migrations.AddField(
            "inspection",
            "loss",
            models.FloatField(default=0, help_text="The chance to win that they gave away, in all"),
        ),
        migrations.RunPython(drop_spare_deals, migrations.RunPython.noop),
    ]
