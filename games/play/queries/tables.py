"""The rows of shared tables, which are read for each batch of moves and each batch of frames."""

from collections.abc import Collection

from django.db import connection

from accounts.prepared import select
from games.models import SharedTable


def tables_of(
    race_ids: Collection[int | None], lock: bool = False
) -> dict[int | None, SharedTable]:
    """By race id. Locks are taken in the order of the ids, so that two callers cannot deadlock."""
    if not race_ids:
        return {}
    where = f"race_id IN ({', '.join(['%s'] * len(race_ids))}) ORDER BY race_id"
    if lock and connection.features.has_select_for_update:
        where += " FOR UPDATE"
    return {row.pk: row for row in select(SharedTable, where, *race_ids)}
