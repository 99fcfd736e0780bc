from typing import Any

from django.db import migrations, models


def copy_from_clock(apps: Any, editor: Any) -> None:
    """Until a clock could be paused, `clock_at` was the time of the last move."""
    games = apps.get_model("games", "Game").objects.using(editor.connection.alias)
    games.filter(seq__gt=0).update(played_at=models.F("clock_at"))


class Migration(migrations.Migration):
    dependencies = [("games", "0002_modes_boards_and_rules_versions")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="played_at",
            field=models.DateTimeField(
                blank=True, help_text="Its last move, or when it replaced another game", null=True
            ),
        ),
        migrations.RunPython(copy_from_clock, migrations.RunPython.noop),
    ]
