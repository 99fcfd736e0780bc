"""Packs the logs of long open games, so that ending one has few rows left to pack."""

from importlib import import_module
from typing import Any

from django.db import migrations

packing = import_module("games.migrations.0006_packed_logs")


def tables(apps: Any) -> list[Any]:
    return [apps.get_model("games", name).objects for name in ("Game", "OpenEntry", "PackedLog")]


def pack_logs(apps: Any, editor: Any) -> None:
    games, entries, logs = tables(apps)
    for pk, seq in list(games.filter(status="playing", seq__gt=256).values_list("pk", "seq")):
        rows = entries.filter(game=pk).order_by("seq")
        if packed := packing.pack(list(rows.values_list("seq", "move", "ms")), seq):
            logs.create(game_id=pk, entries=packed)
            rows.delete()


def unpack_logs(apps: Any, editor: Any) -> None:
    _, entries, logs = tables(apps)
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
