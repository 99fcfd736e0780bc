"""The folder that holds the database, the generated secrets and the collected static files."""

import fcntl
import os
import secrets
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from klondike_site import database


def prepare(folder: Path) -> Path:
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with lock(folder, "secrets"):
            return folder
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Set KLONDIKE_DATA_DIR to a folder that you can write to."
        ) from error


def lock(folder: Path, name: str) -> FileLock:
    """Keeps processes that start together from doing the same set-up at once."""
    return FileLock(folder / f".{name}.lock")


def occupy(folder: Path, alone: bool = False) -> IO[str]:
    """Marks the folder as in use until the file is closed. Servers share it; a restore must be
    alone, and gets BlockingIOError if it is not."""
    file = (folder / ".in-use.lock").open("w")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
    except OSError:
        file.close()
        raise
    return file


def migrate(folder: Path) -> None:
    database.check_version()
    # Processes on other machines have other folders, but the same database.
    with lock(folder, "migrate"), database.migration_lock():
        is_new = not has_tables()
        call_command("migrate", interactive=False, verbosity=0)
        if is_new:
            set_up_new_site()


def set_up_new_site() -> None:
    """Only when its tables are first made, so an upgrade adds nothing and a restart brings nothing
    back. A restore replaces it all."""
    # The settings import this module, before any model can be imported.
    from games.events.services.house_events import schedule_daily_tournament

    if settings.DAILY_TOURNAMENT:
        schedule_daily_tournament()


def needs_migrating(folder: Path) -> bool:
    with lock(folder, "migrate"):
        executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def has_tables() -> bool:
    return "django_migrations" in connection.introspection.table_names()


def secret(folder: Path, name: str) -> str:
    """The secret kept under this name, made on first use and readable by its owner alone."""
    path = folder / name
    with lock(folder, "secrets"):
        path.touch(mode=0o600)
        if not path.read_text().strip():
            with path.open("w") as file:
                file.write(secrets.token_urlsafe(48))
                file.flush()
                os.fsync(file.fileno())
        return path.read_text().strip()
