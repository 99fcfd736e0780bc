"""Packs the logs of long open games, so that ending one has few rows left to pack."""

from importlib import import_module
from typing import Any

from django.db import migrations

packing = import_module("games.migrations.0006_packed_logs")


def tables(apps: Any, editor: Any) -> list[Any]:
    """Of the database being migrated, which for a backup is not the site's own."""
    models = [apps.get_model("games", name) for name in ("Game", "OpenEntry", "PackedLog")]
    return [model.objects.using(editor.connection.alias) for model in models]


def pack_logs(apps: Any, editor: Any) -> None:
    games, entries, logs = tables(apps, editor)
    for pk, seq in list(games.filter(status="playing", seq__gt=256).values_list("pk", "seq")):
        rows = entries.filter(game=pk).order_by("seq")
        if packed := packing.pack(list(rows.values_list("seq", "move", "ms")), seq):
            logs.create(game_id=pk, entries=packed)
            rows.delete()


def unpack_logs(apps: Any, editor: Any) -> None:
    _, entries, logs = tables(apps, editor)
    for log in list(logs.filter(game__status="playing")):
        numbers = (int.from_bytes(log.entries[at : at + 5]) for at in range(0, len(log.entries), 5))
        entries.bulk_create(
            entries.model(game_id=log.pk, seq=seq, move=packing.MOVES[each & 511], ms=each >> 9)
            for seq, each in enumerate(numbers, 1)
        )
        log.delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0022_round_points")]

    operations = [migrations.RunPython(pack_logs, unpack_logs)]
