"""A row of a leaderboard may have no game, as on the puzzles' board."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models

TRIGGERS = "SELECT sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'games_standing'"
ACTIONS = [
    ("ban", "Ban"),
    ("lift ban", "Lift Ban"),
    ("void", "Void"),
    ("restore", "Restore"),
    ("rename", "Rename"),
    ("restore name", "Restore Name"),
    ("unlist", "Take off the puzzles’ board"),
    ("relist", "Put back on the puzzles’ board"),
]


class AlterFieldKeepingTriggers(migrations.AlterField):
    """SQLite remakes the table to alter a column, which loses its triggers."""

    def database_forwards(self, app_label: str, schema_editor: Any, *states: Any) -> None:
        triggers = []
        if schema_editor.connection.vendor == "sqlite":
            with schema_editor.connection.cursor() as cursor:
                triggers = cursor.execute(TRIGGERS).fetchall()
        super().database_forwards(app_label, schema_editor, *states)
        for (statement,) in triggers:
            schema_editor.execute(statement, None)


def delete_rows_without_games(apps: Any, editor: Any) -> None:
    rows = apps.get_model("games", "Standing").objects.using(editor.connection.alias)
    rows.filter(game=None).delete()
    editor.connection.check_constraints()  # PostgreSQL alters no table whose triggers are pending


class Migration(migrations.Migration):
    dependencies = [("games", "0030_puzzles")]

    operations = [
        AlterFieldKeepingTriggers(
            "standing",
            "game",
            models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, to="games.game"
            ),
        ),
        migrations.RunPython(migrations.RunPython.noop, delete_rows_without_games),
        migrations.AlterField("ruling", "action", models.CharField(choices=ACTIONS, max_length=12)),
        migrations.AlterModelOptions("puzzler", {"verbose_name": "puzzle player"}),
        migrations.AlterModelOptions("puzzlerating", {"verbose_name": "puzzle"}),
    ]
