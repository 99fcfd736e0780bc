"""Says why the database cannot be used, where Django or the pool would not."""

import logging
import sqlite3

import psycopg
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

logger = logging.getLogger(__name__)


def check_version() -> None:
    """Django accepts an SQLite without UPDATE … FROM, on which every move would fail."""
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < (3, 33):
        found = ".".join(map(str, sqlite3.sqlite_version_info))
        raise ImproperlyConfigured(
            f"Klondike needs SQLite 3.33 or later, and this Python has {found}. "
            "Use a Python with a later one, or set DATABASE_URL to use PostgreSQL."
        )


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
