"""Turns an ended game's `OpenEntry` rows into one `PackedLog`. queries/logs.py reads either."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import connection

from games.models import Game, OpenEntry, PackedLog
from games.play.rules.packing import pack

_ROWS_OF = f"FROM {OpenEntry._meta.db_table} WHERE game_id IN ({{}})"
_READ = f"SELECT game_id, seq, move, ms {_ROWS_OF} ORDER BY game_id, seq"
_DELETE = f"DELETE {_ROWS_OF}"
_INSERT = f"INSERT INTO {PackedLog._meta.db_table} (game_id, entries) VALUES {{}}"


def pack_logs(games: Sequence[Game]) -> None:
    """Call it in the transaction that ends the games. A log too damaged to pack stays as rows."""
    entries = defaultdict(list)
    with connection.cursor() as cursor:
        cursor.execute(_READ.format(_repeat("%s", len(games))), [game.pk for game in games])
        for game_id, seq, move, ms in cursor.fetchall():
            entries[game_id].append((seq, move, ms))
        if packed := {g.pk: log for g in games if (log := pack(entries[g.pk], g.seq))}:
            values = [value for row in packed.items() for value in row]
            cursor.execute(_INSERT.format(_repeat("(%s, %s)", len(packed))), values)
            cursor.execute(_DELETE.format(_repeat("%s", len(packed))), list(packed))


def _repeat(placeholder: str, count: int) -> str:
    return ", ".join([placeholder] * count)
