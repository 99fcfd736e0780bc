"""Reads logs: the packed start of each, if it has one, and then its rows."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db import connection

from games.common.paging import paced
from games.engine import Move, parse_move
from games.models import Game, OpenEntry, PackedLog
from games.play.rules.packing import LogEntry, pack, unpack

# One statement sees one snapshot, so an entry that is being packed is found in exactly one table.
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
    """By primary key. A log's rows are packed here, or are left out if they are too damaged."""
    starts: dict[int, bytes] = {game.pk: b"" for game in games}
    rows: dict[int, list[tuple[int, str, int]]] = {game.pk: [] for game in games}
    for game_id, seq, move, ms, packed in _read({game.pk: (0, game.seq) for game in games}):
        if packed is None:
            rows[game_id].append((seq, move, ms))
        else:
            starts[game_id] = bytes(packed)
    return {
        game.pk: pack(rows[game.pk], game.seq, starts[game.pk]) or starts[game.pk] for game in games
    }


def moves_of(game: Game) -> Iterator[Move]:
    return paced([parse_move(entry.move) for entry in log_of(game)])


def move_at(game_id: int, seq: int) -> str:
    [entry] = entries_in([(game_id, seq - 1, seq)])[game_id]
    return entry.move


def entries_in(spans: Sequence[tuple[int, int, int]]) -> dict[int, list[LogEntry]]:
    """For each `(game_id, after, until)`, that game's entries with `after < seq <= until`."""
    bounds = {game_id: (after, until) for game_id, after, until in spans}
    found: dict[int, list[LogEntry]] = {game_id: [] for game_id in bounds}
    for game_id, seq, move, ms, packed in _read(bounds):
        if packed is None:
            found[game_id].append(LogEntry(seq, move, ms))
        else:
            found[game_id] += map(LogEntry._make, paced(unpack(packed, *bounds[game_id])))
    return found


def _read(bounds: dict[int, tuple[int, int]]) -> Iterator[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        values = [value for game_id, span in bounds.items() for value in (game_id, *span)]
        cursor.execute(_READ.format(spans=", ".join(["(%s, %s, %s)"] * len(bounds))), values)
        yield from paced(cursor)
