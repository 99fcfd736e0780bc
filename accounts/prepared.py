"""Statements whose SQL is written once, for the few that every arrival runs.

The ORM takes several times longer to build such a statement than the database takes to run it.
"""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from django.db import connections, models

M = TypeVar("M", bound=models.Model)


def select(model: type[M], where: str, *values: Any) -> list[M]:
    """As `filter`. `where` is SQL, with %s for each value, and may go on to an ORDER BY."""
    database, found = connections["default"], []
    names, columns, converters = _shape(model)
    with database.cursor() as cursor:
        cursor.execute(f"SELECT {columns} FROM {model._meta.db_table} WHERE {where}", values)
        for row in map(list, cursor.fetchall()):
            for index, convert in converters:
                if row[index] is not None:
                    row[index] = convert(row[index], None, database)
            found.append(model.from_db(database.alias, names, row))
    return found


def lock(model: type[M], where: str, *values: Any) -> list[M]:
    """As `select`, with `select_for_update(no_key=True)`."""
    has_row_locks = connections["default"].features.has_select_for_update
    return select(model, where + " FOR NO KEY UPDATE" * has_row_locks, *values)


def update(row: models.Model, *names: str) -> None:
    """As `save(update_fields=names)`, but it sends no signal."""
    database, meta = connections["default"], row._meta
    fields = [field for field in meta.concrete_fields if field.name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    statement = f"UPDATE {meta.db_table} SET {changes} WHERE {meta.pk.column} = %s"
    with database.cursor() as cursor:
        cursor.execute(statement, [*_values(row, fields), row.pk])


def insert(row: models.Model) -> None:
    """As `bulk_create` of one, so it sends no signal."""
    database, meta = connections["default"], row._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    values = _values(row, fields)
    columns, slots = '", "'.join(str(f.column) for f in fields), ", ".join(["%s"] * len(fields))
    statement = f'INSERT INTO {meta.db_table} ("{columns}") VALUES ({slots})'
    with database.cursor() as cursor:
        if database.vendor == "sqlite":  # which has RETURNING only from 3.35
            key = cursor.execute(statement, values).lastrowid
        else:
            [key] = cursor.execute(f"{statement} RETURNING {meta.pk.column}", values).fetchone()
    row.pk = key if meta.auto_field else row.pk
    row._state.adding, row._state.db = False, database.alias


def _values(row: models.Model, fields: Sequence[Any]) -> list[Any]:
    database = connections["default"]
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]


@cache
def _shape(
    model: type[models.Model],
) -> tuple[Sequence[str], str, list[tuple[int, Callable[..., Any]]]]:
    fields = model._meta.concrete_fields
    converters = [
        (index, getattr(field, "from_db_value", _in_utc))
        for index, field in enumerate(fields)
        if hasattr(field, "from_db_value") or isinstance(field, models.DateTimeField)
    ]
    return [f.attname for f in fields], ", ".join(f'"{f.column}"' for f in fields), converters


def _in_utc(moment: datetime, *_: object) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
