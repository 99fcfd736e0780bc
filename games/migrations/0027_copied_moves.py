"""A game records how much of its log was copied from another.

In a stored log, copied moves are the ones at the start with no time on the clock. So is the first
move of any other game, so a copy of just one move cannot be told, and stays as it is.
"""

from itertools import takewhile
from typing import Any

from django.db import migrations, models

ENTRY_BYTES, MOVE_BITS = 5, 9


def untimed_entries(log: bytes) -> int:
    entries = (log[at : at + ENTRY_BYTES] for at in range(0, len(log), ENTRY_BYTES))
    return sum(1 for _ in takewhile(lambda each: not int.from_bytes(each) >> MOVE_BITS, entries))


def find_copies(apps: Any, editor: Any) -> None:
    games, logs = (
        apps.get_model("games", name).objects.using(editor.connection.alias)
        for name in ("Game", "PackedLog")
    )
    replayed = logs.filter(game__kind="solo", game__source__in=["practice", "numbered"])
    copies = [
        (pk, count)
        for pk, log in replayed.values_list("pk", "entries").iterator(chunk_size=200)
        if (count := untimed_entries(bytes(log))) > 1
    ]
    for pk, count in copies:
        games.filter(pk=pk).update(copied_seq=count)


class Migration(migrations.Migration):
    dependencies = [("games", "0026_where_events_are_listed")]

    operations = [
        migrations.AddField(
            "game",
            "copied_seq",
            models.PositiveIntegerField(
                blank=True, help_text="Its log up to here was copied from another game", null=True
            ),
        ),
        migrations.RunPython(find_copies, migrations.RunPython.noop),
    ]
