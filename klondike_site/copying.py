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
# For each trigger on a table, the statements that turn it off and on.
_TRIGGER_SWITCHES = {
    "sqlite": """
        SELECT 'DROP TRIGGER ' || name, sql FROM sqlite_master
        WHERE type = 'trigger' AND tbl_name IN (SELECT name FROM sqlite_master WHERE type = 'table')
    """,
    "postgresql": """
        SELECT format('ALTER TABLE %s DISABLE TRIGGER %I', tgrelid::regclass, tgname),
            format('ALTER TABLE %s ENABLE TRIGGER %I', tgrelid::regclass, tgname)
        FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid
        WHERE relkind = 'r' AND NOT tgisinternal AND pg_table_is_visible(tgrelid)
    """,
}
# Browsers and other rows remember deleted players' ids, so a copy must not hand those out again.
_PLAYER_SEQUENCE = "pg_get_serial_sequence('accounts_player', 'id')"
_READ_LAST_PLAYER_ID = {
    "sqlite": "SELECT max(seq) FROM sqlite_sequence WHERE name = 'accounts_player'",
    "postgresql": f"SELECT pg_sequence_last_value({_PLAYER_SEQUENCE})",
}
_SET_LAST_PLAYER_ID = {
    "sqlite": "UPDATE sqlite_sequence SET seq = %s WHERE name = 'accounts_player'",
    "postgresql": f"SELECT setval({_PLAYER_SEQUENCE}, %s)",
}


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
    every = apps.get_models(include_auto_created=True)
    models = [model for model in every if model._meta.managed and not model._meta.proxy]
    into = connections[target]
    with transaction.atomic(source), transaction.atomic(target), into.cursor() as cursor:
        if connections[source].vendor == "postgresql":
            connections[source].cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        for statement in into.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        with triggers_off(target):  # what they derive is copied too
            for model in models:
                _copy_table(model, source, target)
        for statement in into.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        with connections[source].cursor() as reader:
            reader.execute(_READ_LAST_PLAYER_ID[connections[source].vendor])
            if last_id := reader.fetchone()[0]:
                cursor.execute(_SET_LAST_PLAYER_ID[into.vendor], [last_id])


@contextmanager
def triggers_off(alias: str) -> Iterator[None]:
    """Suspends the triggers on tables. Use it in a transaction, so that an error restores them."""
    database = connections[alias]
    with database.cursor() as cursor:
        cursor.execute(_TRIGGER_SWITCHES[database.vendor])
        switches = cursor.fetchall()
        for off, _ in switches:
            cursor.execute(off)
        yield
        if database.vendor == "postgresql":  # a table with checks pending cannot be altered
            database.check_constraints()
        for _, on in switches:
            cursor.execute(on)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    """Raw SQL, because saving a model would reset its auto_now_add dates."""
    into, fields = connections[target], model._meta.concrete_fields
    quote = into.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    placeholders = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({placeholders})"
    stored = model._base_manager.using(source).values_list(*(field.attname for field in fields))
    # As `iterator()`, but with the server-side cursor that our settings turn off. It keeps the
    # table out of memory, and inside a transaction a pooler cannot lose it.
    compiler = stored.query.get_compiler(source)
    rows = (
        [field.get_db_prep_save(value, into) for field, value in zip(fields, row, strict=True)]
        for row in compiler.results_iter(chunked_fetch=True, chunk_size=_ROWS_AT_ONCE)
    )
    with into.cursor() as cursor:
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            cursor.executemany(insert, some)
