"""Chores: background jobs. A feature lists its own in chores.py.

A chore sleeps until the time that its last run returned, or until it is woken. A deadline is a
column, and whoever saves one wakes its chore, so a restart forgets none. Every process runs every
chore, so the work must take row locks.

A process does the work that it makes. A command tells the servers of its work over Redis. Whatever
is left, from a process that died or a command with no Redis, waits for a poll, every 15 seconds.
"""

import logging
import math
import queue
import threading
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any, TypeAlias

from django.db import close_old_connections, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from admission.gate import Priority
from games.common import broadcast
from games.common.errors import EXPECTED
from games.common.runtime import gate, runtime

logger = logging.getLogger(__name__)

Work: TypeAlias = Callable[[], datetime | None]  # returns when it is next due, if it knows

POLL_SECONDS = 15
_LONGEST_QUIET_WAIT = 0.02
# Between runs, so that many calls to `wake` share one.
_PAUSE_WHEN_QUIET, _PAUSE_WHEN_BUSY = 0.03, 0.2
_SECONDS_TO_RETRY = 1
_THREADS = 3
_LONGEST_WAIT_FOR_A_THREAD = 0.05

_schedule = threading.Condition()  # guards every chore's times, and is notified when one changes


def server_is_busy() -> bool:
    """Whether requests are queuing at the gate."""
    return gate.expected_wait() > _LONGEST_QUIET_WAIT


def request_delay() -> float:
    """The seconds that a request from an open page would now spend in the queue."""
    return gate.expected_wait(Priority.STARTING)


def server_was_behind(seconds: float) -> bool:
    """Whether clients have had a long wait, or the server has started, in these last seconds."""
    return gate.was_behind(seconds)


def soon() -> datetime:
    return timezone.now() + timedelta(seconds=_SECONDS_TO_RETRY)


def earliest(rows: QuerySet[Any], column: str = "due_at") -> datetime | None:
    """The column needs an index."""
    times = rows.filter(**{f"{column}__isnull": False}).values_list(column, flat=True)
    return times.order_by(column).first()


class Chore:
    """Runs `work` when the server starts, when it is due or woken, and at least every `seconds`.
    It rests for `pause` seconds after each run, however often it is woken."""

    def __init__(
        self, name: str, work: Work, seconds: float = POLL_SECONDS, pause: float = _PAUSE_WHEN_QUIET
    ) -> None:
        self.name, self.work = name, work
        self._seconds, self._pause = seconds, pause
        self._topic = "chore:" + name.replace(" ", "-")
        self._is_scheduled = False
        # On the monotonic clock. While it is running, it rests until infinity.
        self._due = self._rests_until = -math.inf
        self._next_run_done = threading.Event()

    def wake(self, at: datetime | None = None) -> threading.Event:
        """Makes it due by then, or now. It never blocks. The event is set at the end of a run that
        began after this call."""
        due = _monotonic(at) if at else time.monotonic()
        with _schedule:
            if due < self._due:
                self._due = due
                _schedule.notify_all()
            return self._next_run_done

    def wake_on_commit(self, at: datetime | None = None) -> None:
        """For work that is saved in the database. In a command, this wakes the servers."""
        if self._is_scheduled:
            transaction.on_commit(partial(self.wake, at))
        elif broadcast.bridge():
            broadcast.publish_on_commit(self._topic)

    def _starts_at(self) -> float:
        return max(self._due, self._rests_until)

    def _begin(self) -> Callable[[], None]:
        """Under the schedule's lock. Returns the run, for some thread to call."""
        self._due = self._rests_until = math.inf
        done, self._next_run_done = self._next_run_done, threading.Event()
        return partial(self._run, done)

    def _run(self, done: threading.Event) -> None:
        due = self._try_work()
        done.set()
        now = time.monotonic()
        pause = max(self._pause, _PAUSE_WHEN_BUSY if server_is_busy() else 0)
        with _schedule:
            self._due, self._rests_until = min(self._due, due, now + self._seconds), now + pause
            _schedule.notify_all()

    def _try_work(self) -> float:
        """Returns when it is next due."""
        began = timezone.now()
        try:
            due_at = self.work()
        except Exception as error:
            if not isinstance(error, EXPECTED):
                logger.exception("%s failed, and will be tried again", self.name)
            elif not runtime.stopping.is_set():
                logger.warning("%s has to wait: %s", self.name, error)
            connection.close()
            # A chore with a long period is in no hurry, and would fill the log.
            return time.monotonic() + max(_SECONDS_TO_RETRY, self._seconds / 10)
        close_old_connections()
        if due_at is None:
            return math.inf
        # Work that was due all along could not be done, and trying again at once would spin.
        return _monotonic(soon() if due_at <= began else due_at)


def every(seconds: float, work: Callable[[], None]) -> Chore:
    """A chore that nothing wakes early."""
    return Chore(work.__name__, work, seconds)


def start_chores(*chores: Chore) -> None:
    gate.fell_behind()  # after a restart, players need time to reconnect
    Scheduler(*chores).start()


class Scheduler:
    """Hands due chores to a few threads. If long chores hold them all, a due chore gets a thread
    for that one run, so none delays another. There is never more than a thread for each chore."""

    def __init__(self, *chores: Chore) -> None:
        self._chores = chores
        self._free_threads = threading.Semaphore(_THREADS)
        self._runs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()

    def start(self) -> None:
        for chore in self._chores:
            chore._is_scheduled, chore._due = True, time.monotonic()
            broadcast.subscribe(chore._topic, chore.wake)
        runtime.on_stop(self._stop)
        runtime.start("scheduler", self._hand_out)
        for _ in range(_THREADS):
            runtime.start("chores", self._take_runs)

    def _stop(self) -> None:
        with _schedule:
            _schedule.notify_all()
        for _ in range(_THREADS):
            self._runs.put(None)

    def _hand_out(self) -> None:
        while True:
            with _schedule:
                if runtime.stopping.is_set():
                    return
                chore = min(self._chores, key=Chore._starts_at)
                late = time.monotonic() - chore._starts_at()
                if late < 0:
                    _schedule.wait(min(-late, threading.TIMEOUT_MAX))
                    continue
                run = chore._begin()
            if self._free_threads.acquire(timeout=max(0, _LONGEST_WAIT_FOR_A_THREAD - late)):
                self._runs.put(run)
            else:
                runtime.start(chore.name, run)

    def _take_runs(self) -> None:
        while run := self._runs.get():
            run()
            self._free_threads.release()


def _monotonic(at: datetime) -> float:
    return time.monotonic() + (at - timezone.now()).total_seconds()
