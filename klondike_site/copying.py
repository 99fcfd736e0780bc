"""Copies a whole site's rows between databases, of the same kind or not."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.models import Model

_ROWS_AT_ONCE = 2000
_ALIAS = "file"


@contextmanager
def sqlite_file(path: Path) -> Iterator[str]:
    """The alias of a connection to that file, migrated to this version's tables."""
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections.settings[_ALIAS] = connections.configure_settings({"default": config})["default"]
    try:
        call_command("migrate", database=_ALIAS, interactive=False, verbosity=0)
        yield _ALIAS
    finally:
        connections[_ALIAS].close()
        del connections[_ALIAS]
        del connections.settings[_ALIAS]


def copy_rows(source: str, target: str) -> None:
    """Replaces all that the target holds with one snapshot of the source, atomically."""
    models = [model for model in apps.get_models(include_auto_created=True) if model._meta.managed]
    into = connections[target]
    with transaction.atomic(source), transaction.atomic(target), into.cursor() as cursor:
        if connections[source].vendor == "postgresql":
            connections[source].cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        for statement in into.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            _copy_table(model, source, target)
        for statement in into.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    """Raw SQL, because saving a model would reset its auto_now_add dates."""
    into, fields = connections[target], model._meta.concrete_fields
    quote = into.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})"
    stored = model._base_manager.using(source).values_list(*(field.attname for field in fields))
    rows = (
        [field.get_db_prep_save(value, into) for field, value in zip(fields, row, strict=True)]
        for row in stored.iterator(_ROWS_AT_ONCE)
    )
    with into.cursor() as cursor:
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            cursor.executemany(insert, some)
