"""Reads whose SQL is written once, for the few hot paths that docs/performance.md lists.

The ORM takes several times longer to build such a query than the database takes to run it. Use it
anyway everywhere else, and for every write.
"""

from collections.abc import Callable, Collection, Iterator
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, models

M = TypeVar("M", bound=models.Model)


class Columns(Generic[M]):
    """A model's columns in a SELECT, and how to make an instance of their values."""

    def __init__(self, model: type[M], table: str = "", only: Collection[str] = ()) -> None:
        fields = [f for f in model._meta.concrete_fields if not only or f.name in only]
        self.sql = ", ".join(f'{table or model._meta.db_table}."{f.column}"' for f in fields)
        self._model, self._names = model, [field.attname for field in fields]
        self._converters = [
            (index, getattr(field, "from_db_value", in_utc))
            for index, field in enumerate(fields)
            if hasattr(field, "from_db_value") or isinstance(field, models.DateTimeField)
        ]

    def read(self, row: Iterator[Any]) -> M | None:
        """Takes its values off the front of the row. None if an outer join found nothing."""
        values = list(islice(row, len(self._names)))
        if values[0] is None:
            return None
        for index, convert in self._converters:
            if values[index] is not None:
                values[index] = convert(values[index], None, connection)
        return self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)


_all_columns: Callable[[type[M]], Columns[M]] = cache(Columns)


def rows(statement: str, *values: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())


def select(model: type[M], where: str, *values: Any) -> list[M]:
    """As `filter`. `where` is SQL, with %s for each value, and may go on to an ORDER BY."""
    columns = _all_columns(model)
    found = rows(f"SELECT {columns.sql} FROM {model._meta.db_table} WHERE {where}", *values)
    return [each for row in found if (each := columns.read(iter(row)))]


def in_utc(moment: datetime, *_: object) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
