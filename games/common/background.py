"""Chores: periodic background jobs, each on its own thread. A feature lists its own in chores.py.

A deadline is a column that a chore polls, never a timer, so a restart forgets none.
"""

import logging
import threading
import time
from collections.abc import Callable

from django.db import close_old_connections, connection

from admission.gate import Priority
from games.common.errors import EXPECTED
from games.common.runtime import POLL_SECONDS, gate, runtime

logger = logging.getLogger(__name__)

_LONGEST_QUIET_WAIT = 0.02
# Between runs, so that many calls to `wake` share one.
_PAUSE_WHEN_QUIET, _PAUSE_WHEN_BUSY = 0.03, 0.2


def server_is_busy() -> bool:
    """Whether requests are queuing at the gate."""
    return gate.expected_wait() > _LONGEST_QUIET_WAIT


def request_delay() -> float:
    """The seconds that a request from an open page would now spend in the queue."""
    return gate.expected_wait(Priority.STARTING)


def server_was_behind(seconds: float) -> bool:
    """Whether clients have had a long wait, or the server has started, in these last seconds."""
    return gate.was_behind(seconds)


def start_chores(*chores: "Chore") -> None:
    gate.fell_behind()  # after a restart, players need time to reconnect
    for chore in chores:
        chore.start()


class Chore:
    """Runs `work` every so many seconds, and sooner when woken."""

    def __init__(self, name: str, work: Callable[[], object], seconds: float) -> None:
        self.name, self._work, self._seconds = name, work, seconds
        self._woken = threading.Event()
        self._next_run_done = threading.Event()

    def start(self) -> None:
        runtime.start(self.name, self._repeat)

    def wake(self) -> threading.Event:
        """The event is set at the end of a run that began after this call. It never blocks."""
        done = self._next_run_done
        self._woken.set()
        return done

    def _repeat(self) -> None:
        while not runtime.stopping.is_set():
            self._woken.clear()
            done, self._next_run_done = self._next_run_done, threading.Event()
            self._run()
            done.set()
            due = time.monotonic() + self._seconds
            runtime.stopping.wait(_PAUSE_WHEN_BUSY if server_is_busy() else _PAUSE_WHEN_QUIET)
            while time.monotonic() < due and not runtime.stopping.is_set():
                if self._woken.wait(POLL_SECONDS):
                    break

    def _run(self) -> None:
        try:
            self._work()
        except Exception as error:
            if not isinstance(error, EXPECTED):
                logger.exception("%s failed, and will be tried again", self.name)
            elif not runtime.stopping.is_set():
                logger.warning("%s has to wait: %s", self.name, error)
            connection.close()
        else:
            close_old_connections()


def every(seconds: float, work: Callable[[], object]) -> Chore:
    """A chore that nothing wakes early. Every process runs it, so `work` must take row locks."""
    return Chore(work.__name__, work, seconds)
