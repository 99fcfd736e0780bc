"""Django's SQLite backend, with a queue in front of the write lock.

SQLite has none: a thread that finds the lock taken sleeps for up to 100 ms and tries again, so
busy threads can starve the move writer. Its own lock still guards against other processes.
"""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from admission import MOVE_WRITER

_WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")
_write_lock = threading.Lock()
# Every thread but the move writer takes this first, so at most one of them is ahead of it.
_next_in_line = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._held = ExitStack()
        self.execute_wrappers.append(self._lock_for_writes)

    def commit(self) -> None:
        super().commit()  # if it fails, a rollback follows
        self._held.close()

    def rollback(self) -> None:
        with self._held:
            super().rollback()

    def close(self) -> None:
        with self._held:
            super().close()

    def _lock_for_writes(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if self.connection.in_transaction or not sql.lstrip().startswith(_WRITES):
            return execute(sql, *args)
        self._held.close()  # SQLite may have rolled back by itself, as on a full disk
        try:
            if threading.current_thread().name == MOVE_WRITER:
                self._take(_write_lock)
            else:
                with ExitStack() as place:
                    self._take(_next_in_line, place)
                    self._take(_write_lock)
            return execute(sql, *args)
        finally:
            if not self.connection.in_transaction:
                self._held.close()

    def _take(self, lock: threading.Lock, until: ExitStack | None = None) -> None:
        if not lock.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        (until or self._held).callback(lock.release)
