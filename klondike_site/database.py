"""Checks the database's version, explains a failure to connect, and locks out other migrators."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

import psycopg
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

logger = logging.getLogger(__name__)

# Not 52, which release 0.2.0 may have left locked in one of a pooler's sessions.
_TRY_MIGRATION_LOCK = "SELECT pg_try_advisory_xact_lock(51)"
_SECONDS_BETWEEN_TRIES = 0.2


def check_version() -> None:
    """Django accepts an SQLite without UPDATE … FROM, on which every move would fail."""
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < (3, 33):
        found = ".".join(map(str, sqlite3.sqlite_version_info))
        raise ImproperlyConfigured(
            f"Klondike needs SQLite 3.33 or later, and this Python has {found}. "
            "Use a Python with a later one, or set DATABASE_URL to use PostgreSQL."
        )


@contextmanager
def migration_lock() -> Iterator[None]:
    """On PostgreSQL, an advisory lock held by a transaction on a separate connection. A
    session-level lock would outlive us in a connection pooler."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.wrap_database_errors:
        holder = psycopg.connect(**connection.get_connection_params())
    with closing(holder):
        with connection.wrap_database_errors:
            # Polls, since processes that blocked on the lock could use up a pooler's connections.
            while holder.execute(_TRY_MIGRATION_LOCK).fetchone() != (True,):
                holder.rollback()
                time.sleep(_SECONDS_BETWEEN_TRIES)
            holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield
        holder.rollback()


def why_unreachable() -> str:
    """PostgreSQL's reason, or nothing if it now connects. The pool only ever reports a time-out."""
    try:
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.OperationalError as error:
        return " ".join(str(error).split())
    return ""


def log_why_unreachable(pool: object) -> None:
    if reason := why_unreachable():
        logger.warning("Cannot connect to PostgreSQL: %s", reason)
