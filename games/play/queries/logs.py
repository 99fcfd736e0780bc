"""Reads logs, whether they are rows or packed."""

from collections.abc import Iterator, Sequence

from django.db import connection

from games.common.paging import paced
from games.engine import Move, parse_move
from games.models import Game, OpenEntry, PackedLog
from games.play.rules.packing import LogEntry, pack, unpack

# One statement sees one snapshot, so a log that is being packed is found in exactly one table.
_READ = f"""
    WITH span (id, after_seq, until_seq) AS (VALUES {{spans}})
    SELECT game_id, seq, move, ms, NULL FROM span CROSS JOIN {OpenEntry._meta.db_table}
    WHERE game_id = span.id AND seq > after_seq AND seq <= until_seq
    UNION ALL
    SELECT game_id, 0, NULL, NULL, entries FROM span CROSS JOIN {PackedLog._meta.db_table}
    WHERE game_id = span.id
    ORDER BY 2
"""
_LAST_SEQ = 2**31 - 1


def log_of(game: Game) -> list[LogEntry]:
    """The log up to the `seq` that this copy of the game has, though it may have moved on since."""
    return entries_in([(game.pk, 0, game.seq)])[game.pk]


def whole_log_of(game: Game) -> list[LogEntry]:
    return entries_in([(game.pk, 0, _LAST_SEQ)])[game.pk]


def packed_logs_of(games: Sequence[Game]) -> dict[int, bytes]:
    """By primary key. A log that is still rows is packed here, or is empty if too damaged."""
    logs = PackedLog.objects.filter(game__in=[game.pk for game in games])
    stored = {pk: bytes(entries) for pk, entries in logs.values_list("game", "entries")}
    return {game.pk: stored.get(game.pk) or pack(log_of(game), game.seq) or b"" for game in games}


def moves_of(game: Game) -> Iterator[Move]:
    return paced([parse_move(entry.move) for entry in log_of(game)])


def move_at(game_id: int, seq: int) -> str:
    [entry] = entries_in([(game_id, seq - 1, seq)])[game_id]
    return entry.move


def entries_in(spans: Sequence[tuple[int, int, int]]) -> dict[int, list[LogEntry]]:
    """For each `(game_id, after, until)`, that game's entries with `after < seq <= until`."""
    bounds = {game_id: (after, until) for game_id, after, until in spans}
    found: dict[int, list[LogEntry]] = {game_id: [] for game_id in bounds}
    with connection.cursor() as cursor:
        values = [value for game_id, span in bounds.items() for value in (game_id, *span)]
        cursor.execute(_READ.format(spans=", ".join(["(%s, %s, %s)"] * len(bounds))), values)
        for game_id, seq, move, ms, packed in paced(cursor):
            if packed is None:
                found[game_id].append(LogEntry(seq, move, ms))
            else:
                found[game_id] += map(LogEntry._make, paced(unpack(packed, *bounds[game_id])))
    return found
