"""Raw statements that write a whole batch of moves. The ORM takes longer to build one than the
database takes to run it, and a statement for each row would release the GIL each time."""

from collections.abc import Sized
from typing import Any

from django.db import connection

_ROWS_AT_ONCE = 1000


def execute(statement: str, rows: list[Any]) -> int:
    """`statement` has `{rows}` for its VALUES. Returns how many rows it changed."""
    changed = 0
    with connection.cursor() as cursor:
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            chunk = rows[start : start + _ROWS_AT_ONCE]
            placeholders = ", ".join([placeholders_for(chunk[0])] * len(chunk))
            values = [value for row in chunk for value in row]
            cursor.execute(statement.format(rows=placeholders), values)
            changed += cursor.rowcount
    return changed


def placeholders_for(row: Sized) -> str:
    return f"({', '.join(['%s'] * len(row))})"
