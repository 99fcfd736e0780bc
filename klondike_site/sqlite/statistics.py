"""Keeps the query planner's statistics fresh, as PostgreSQL's autovacuum does by itself.

This is what `PRAGMA optimize` does from SQLite 3.46: an ANALYZE that reads a bounded sample. Before
that version, it covers only the tables that the same connection has queried.
"""

import math
import time

from django.db import connection, transaction

from games.common.background import Chore
from games.common.batches import in_batches

SAMPLE = 1000  # entries of each index
_GROWTH = 1.25  # of the file, after which the statistics are stale
_LONGEST_LIFE = 24 * 3600
# Most boards are tiny and a few are huge. By the average, the planner would count a rating board
# along `board_order`, which reads every row, and not along its covering index.
_UNEVEN = {'"games_standing"'}


class Analyser:
    """Analyses when first called, since the file may have been restored, and then when stale."""

    def __init__(self) -> None:
        self._pages, self._at = 0, -math.inf

    def __call__(self) -> None:
        with connection.cursor() as cursor:
            [pages] = cursor.execute("PRAGMA page_count").fetchone()
        if pages > self._pages * _GROWTH or time.monotonic() > self._at + _LONGEST_LIFE:
            analyse()
            self._pages, self._at = pages, time.monotonic()


def analyse() -> None:
    """Small tables and indexes get no statistics. The planner would take to scanning them, and a
    crowd can make them large within seconds."""
    with connection.cursor() as cursor:
        tables = map(connection.ops.quote_name, connection.introspection.table_names(cursor))
        large = [
            table
            for table in tables
            if table not in _UNEVEN
            and cursor.execute(f"SELECT 1 FROM {table} LIMIT 1 OFFSET {SAMPLE}").fetchone()
        ]
        if not large:
            return
        cursor.execute(f"PRAGMA analysis_limit = {SAMPLE}")
        for [table] in in_batches(large, most=1):
            with transaction.atomic():
                cursor.execute(f"ANALYZE {table}")
                cursor.execute("DELETE FROM sqlite_stat1 WHERE CAST(stat AS INT) < %s", [SAMPLE])
        with transaction.atomic():
            # An open connection reads statistics again only when the schema has changed.
            cursor.execute("CREATE VIEW analysed AS SELECT 1")
            cursor.execute("DROP VIEW analysed")
    connection.close()  # this one has loaded the rows that were deleted


chores = [Chore("analyser", Analyser(), seconds=60)] if connection.vendor == "sqlite" else []
