"""A daily game keeps its player's time zone, and a streak lapses at a moment, not on a UTC date.

Stored games get no zone, so they stay on their UTC days, and every streak stays as it is.
"""

from datetime import UTC, datetime, time
from typing import Any

from django.db import migrations, models

TRIGGERS = "SELECT sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'games_standing'"


class RemoveFieldKeepingTriggers(migrations.RemoveField):
    """Before 3.35.5, SQLite remakes the table to drop a column, which loses its triggers."""

    def database_forwards(self, app_label: str, schema_editor: Any, *states: Any) -> None:
        before = self._triggers(schema_editor.connection)
        super().database_forwards(app_label, schema_editor, *states)
        for statement in before - self._triggers(schema_editor.connection):
            schema_editor.execute(statement, None)

    def _triggers(self, connection: Any) -> set[str]:
        if connection.vendor != "sqlite":
            return set()
        with connection.cursor() as cursor:
            return {statement for (statement,) in cursor.execute(TRIGGERS).fetchall()}


def dates_to_moments(apps: Any, editor: Any) -> None:
    rows = apps.get_model("games", "Standing").objects.using(editor.connection.alias)
    for day in set(rows.filter(lapses_on__isnull=False).values_list("lapses_on", flat=True)):
        rows.filter(lapses_on=day).update(lapses_at=datetime.combine(day, time(), UTC))


def moments_to_dates(apps: Any, editor: Any) -> None:
    rows = apps.get_model("games", "Standing").objects.using(editor.connection.alias)
    for moment in set(rows.filter(lapses_at__isnull=False).values_list("lapses_at", flat=True)):
        rows.filter(lapses_at=moment).update(lapses_on=moment.date())


class Migration(migrations.Migration):
    dependencies = [("games", "0024_chore_indexes")]

    operations = [
        migrations.AddField(
            "game",
            "time_zone",
            models.CharField(
                blank=True,
                help_text="Where a daily began. Empty means UTC",
                max_length=64,
                null=True,
            ),
        ),
        migrations.AddField(
            "standing",
            "lapses_at",
            models.DateTimeField(blank=True, help_text="When the streak falls to 0", null=True),
        ),
        migrations.RunPython(dates_to_moments, moments_to_dates),
        migrations.RemoveIndex("standing", "streaks"),
        RemoveFieldKeepingTriggers("standing", "lapses_on"),
        migrations.AddIndex(
            "standing",
            models.Index(
                models.F("lapses_at"), condition=models.Q(lapses_at__isnull=False), name="streaks"
            ),
        ),
    ]
