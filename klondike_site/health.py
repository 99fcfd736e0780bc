"""The faults that /healthz reports: those that stop players, and that an operator must mend."""

import tempfile

from django.conf import settings
from django.db import connection

from games.common.errors import DATABASE_AWAY
from games.common.solver_pool import pool
from games.models import Game

_ROOM_FOR_A_COMMIT = 256 * 1024


def fault() -> str:
    """What is wrong, or nothing."""
    try:
        Game.objects.exists()
        if connection.vendor == "postgresql" and _is_read_only():
            return "The database is read-only."
    except DATABASE_AWAY:
        return "No database."
    if connection.vendor == "sqlite" and not _has_room():
        return "The disk is full, or cannot be written."
    if pool.is_broken:
        return "The solver cannot start."
    return ""


def _is_read_only() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SHOW transaction_read_only")
        return bool(cursor.fetchone() == ("on",))


def _has_room() -> bool:
    """Writes beside the database. A write to it would take the lock that moves wait for."""
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as file:
            file.write(bytes(_ROOM_FOR_A_COMMIT))
    except OSError:
        return False
    return True
