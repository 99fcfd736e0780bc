"""Statements whose SQL is written once, for the few that every arrival runs.

The ORM takes several times longer to build such a statement than the database takes to run it.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models

M = TypeVar("M", bound=models.Model)


class Columns(Generic[M]):
    """A model's columns in a SELECT, and how to make an instance of their values."""

    def __init__(self, model: type[M], table: str = "", only: Collection[str] = ()) -> None:
        fields = [f for f in model._meta.concrete_fields if not only or f.name in only]
        self.sql = ", ".join(f'{table or model._meta.db_table}."{f.column}"' for f in fields)
        self._model, self._names = model, [field.attname for field in fields]
        self._converters = [
            (index, getattr(field, "from_db_value", _in_utc))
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


def lock(model: type[M], where: str, *values: Any) -> list[M]:
    """As `select`, with `select_for_update(no_key=True)`."""
    has_row_locks = connection.features.has_select_for_update
    return select(model, where + " FOR NO KEY UPDATE" * has_row_locks, *values)


def update(row: models.Model, *names: str) -> None:
    """As `save(update_fields=names)`, but it sends no signal."""
    meta = row._meta
    fields = [field for field in meta.concrete_fields if field.name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    statement = f"UPDATE {meta.db_table} SET {changes} WHERE {meta.pk.column} = %s"
    with connection.cursor() as cursor:
        cursor.execute(statement, [*_values(row, fields), row.pk])


def insert(row: models.Model) -> None:
    """As `bulk_create` of one, so it sends no signal."""
    meta = row._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    values = _values(row, fields)
    columns, slots = '", "'.join(str(f.column) for f in fields), ", ".join(["%s"] * len(fields))
    statement = f'INSERT INTO {meta.db_table} ("{columns}") VALUES ({slots})'
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":  # which has RETURNING only from 3.35
            key = cursor.execute(statement, values).lastrowid
        else:
            [key] = cursor.execute(f"{statement} RETURNING {meta.pk.column}", values).fetchone()
    row.pk = key if meta.auto_field else row.pk
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def insert_copies(row: models.Model, name: str, values: Sequence[int]) -> None:
    """A copy of the row for each value of one of its foreign keys. It sends no signal."""
    meta, varied = row._meta, row._meta.get_field(name)
    fields = [f for f in meta.concrete_fields if f is not meta.auto_field and f is not varied]
    columns = '", "'.join([f"{name}_id", *(str(field.column) for field in fields)])
    slots, shared = ", ".join(["%s"] * (len(fields) + 1)), _values(row, fields)
    statement = f'INSERT INTO {meta.db_table} ("{columns}") VALUES ({slots})'
    with connection.cursor() as cursor:
        cursor.executemany(statement, [[value, *shared] for value in values])


def delete(row: models.Model) -> None:
    """Of a row that no other refers to. It sends no signal."""
    meta = row._meta
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {meta.db_table} WHERE {meta.pk.column} = %s", [row.pk])


def _values(row: models.Model, fields: Sequence[Any]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]  # once, since `connection` looks it up at each use
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]


def _in_utc(moment: datetime, *_: object) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
