"""A bounded priority queue in front of the threads that serve requests and sockets' queries.

Threads that run Python at once finish no sooner, and each one takes the GIL from the event loop
and the move writer. So jobs take turns. The event loop hands them out in short runs, and between
two runs it reads and answers the moves that are ready.
"""

import asyncio
import itertools
import math
import threading
from collections import OrderedDict
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from django.db import close_old_connections, connection

T = TypeVar("T")

THREADS = 100  # nearly all are for jobs that wait aside
MOST_QUEUED = 4000  # at each priority
# In seconds, by priority. A job that would wait longer is refused as it arrives, and one that has
# waited half as long again is refused then.
LONGEST_WAIT = (20, 20, 10, 5)
# A turn this long may be stuck on a lock, so another starts beside it, up to a limit.
_SLOW_SECONDS, _MOST_RUNNING = 0.05, 4
_LONG_WAIT = 3
_RUN_SECONDS = 0.015  # for which queued jobs run back to back, while the event loop waits
_MOST_GIVING_WAY = 4  # at each priority, since each holds a connection and memory
_OLDEST_EVERY = 8  # turns


class Priority(IntEnum):
    PLAYING = 0  # for someone who is in a game already
    SEATING = 1  # on the way to a game, whose clock may be running
    STARTING = 2  # has a page already, and asks for something
    ARRIVING = 3


class BusyError(Exception):
    """The work was not begun, for want of room. It may be asked for again."""

    def __init__(self, retry_after: int = 5) -> None:
        super().__init__(f"busy for {retry_after} s")
        self.retry_after = retry_after


class GoneError(Exception):
    """The client left while its job was queued."""


@dataclass(eq=False)
class _Job:
    gate: "Gate"
    work: Callable[[], Any]
    priority: Priority
    loop: asyncio.AbstractEventLoop
    result: asyncio.Future[Any] | None = None  # while its caller waits
    queued_at: float = field(default_factory=monotonic)
    turn_over: threading.Event = field(default_factory=threading.Event)
    resumed: threading.Event | None = None  # once it has stepped aside


class _Thread(threading.local):
    job: _Job | None = None  # while it has a turn


_this = _Thread()


class Gate:
    """Call it from the event loop, which alone touches its queues."""

    def __init__(self, threads: Executor, at_once: int) -> None:
        self._threads, self._at_once = threads, at_once
        self._queues: list[OrderedDict[_Job, None]] = [OrderedDict() for _ in Priority]
        self._resuming: list[OrderedDict[_Job, None]] = [OrderedDict() for _ in Priority]
        self._running: dict[_Job, float] = {}  # when each turn began
        self._begun = 0  # jobs that hold a thread
        self._seconds_a_job, self._last_start = 0.002, 0.0  # a moving average, while jobs queue
        self._turns = itertools.count()
        self._timer: asyncio.TimerHandle | None = None
        self._is_closed = False
        self._behind_at = -math.inf
        self._refusals, self._refused_at = 0.0, 0.0  # a count that decays over 20 s

    def expected_wait(self, priority: Priority = Priority.ARRIVING) -> float:
        return sum(map(len, self._queues[: priority + 1])) * self._seconds_a_job

    def fell_behind(self) -> None:
        self._behind_at = monotonic()

    def was_behind(self, seconds: float) -> bool:
        """Whether clients have had a long wait in these last seconds."""
        return monotonic() - self._behind_at < seconds

    async def run(
        self,
        priority: Priority,
        work: Callable[[], T],
        left: Callable[[], Coroutine[Any, Any, object]] | None = None,
    ) -> T:
        """Runs `work` on a thread in its turn, or raises BusyError. If `left()` returns first, it
        raises GoneError. Work that has begun always finishes."""
        queue = self._queues[priority]
        is_late = self._is_closed or self.expected_wait(priority) > LONGEST_WAIT[priority]
        if (is_late and priority is not Priority.PLAYING) or len(queue) >= MOST_QUEUED:
            raise self._refusal()
        job = _Job(self, work, priority, asyncio.get_running_loop())
        job.result = job.loop.create_future()
        queue[job] = None
        self._advance()
        watch = asyncio.create_task(left()) if left and job in queue else None
        if watch:
            watch.add_done_callback(partial(self._drop, job))
        try:
            result: T = await job.result
        finally:
            job.result = None  # or an error's traceback would lead back to it, in a cycle
            queue.pop(job, None)
            if watch:
                watch.cancel()
        return result

    def close(self) -> None:
        """Refuses all but moves and work that has begun, so that the process can stop."""
        self._is_closed = True
        for job in [job for queue in self._queues[Priority.SEATING :] for job in queue]:
            self._refuse(job, BusyError(2))

    def _refusal(self) -> BusyError:
        """A great crowd is asked to stay away longer, or refusing it would take the whole core."""
        now = monotonic()
        self._refusals = self._refusals * math.exp((self._refused_at - now) / 20) + 1
        self._refused_at = now
        return BusyError(min(max(5, int(self._refusals / 100)), 30))

    def _drop(self, job: _Job, _: object) -> None:
        self._refuse(job, GoneError())

    def _refuse(self, job: _Job, error: Exception) -> None:
        if job in self._queues[job.priority]:
            del self._queues[job.priority][job]
            if job.result and not job.result.done():
                job.result.set_exception(error)

    def _advance(self) -> None:
        now = monotonic()
        for priority, queue in enumerate(self._queues):
            since = now - 1.5 * LONGEST_WAIT[priority]
            while queue and (oldest := next(iter(queue))).queued_at < since:
                self._refuse(oldest, self._refusal())
        run_ends = now + _RUN_SECONDS
        while self._has_room(now) and (job := self._next()):
            self._running[job] = now
            job.turn_over.clear()
            if job.resumed:
                job.resumed.set()
            else:
                self._start(job, now)
            # Blocks the loop on purpose, or it would take the GIL at each of the job's queries.
            is_crowd = self._at_once == 1 and any(self._queues)
            if is_crowd and job.turn_over.wait(_RUN_SECONDS) and (now := monotonic()) < run_ends:
                del self._running[job]
        if self._timer is None and (any(self._queues) or any(self._resuming)):
            self._timer = asyncio.get_running_loop().call_later(_SLOW_SECONDS / 2, self._tick)

    def _tick(self) -> None:
        self._timer = None
        self._advance()

    def _has_room(self, now: float) -> bool:
        brisk = sum(now - began < _SLOW_SECONDS for began in self._running.values())
        return brisk < self._at_once and len(self._running) < _MOST_RUNNING

    def _next(self) -> _Job | None:
        """The first by priority, but now and then the oldest, so that none is starved."""
        lines = [*self._resuming, *(self._queues[p] for p in Priority if self._may_begin(p))]
        if not (waiting := [(next(iter(line)), line) for line in lines if line]):
            return None
        by_priority = next(self._turns) % _OLDEST_EVERY > 0
        job, line = min(
            waiting, key=lambda head: (by_priority * head[0].priority, head[0].queued_at)
        )
        del line[job]
        return job

    def _may_begin(self, priority: Priority) -> bool:
        """The last few threads are kept for the higher priorities."""
        has_thread = self._begun < THREADS - 4 * priority
        return has_thread and len(self._resuming[priority]) < _MOST_GIVING_WAY

    def _start(self, job: _Job, now: float) -> None:
        if job.queued_at < self._last_start:
            took = min(now - self._last_start, _SLOW_SECONDS)
            self._seconds_a_job += (took - self._seconds_a_job) / 50
        if now - job.queued_at > _LONG_WAIT:
            self.fell_behind()
        self._begun, self._last_start = self._begun + 1, now
        self._threads.submit(self._work, job)

    def _work(self, job: _Job) -> None:
        _this.job = job
        try:
            _tell(job, self._finish, job.work(), None)
        except Exception as error:
            _tell(job, self._finish, None, error)
        _this.job = None

    def _finish(self, job: _Job, value: object, error: Exception | None) -> None:
        self._begun -= 1
        if job.result and not job.result.done():
            job.result.set_exception(error) if error else job.result.set_result(value)
        # After the job's caller has sent its answer, so that the two do not contend for the GIL.
        job.loop.call_soon(self._end_turn, job)

    def _end_turn(self, job: _Job) -> None:
        self._running.pop(job, None)
        self._advance()

    def _resume(self, job: _Job, ahead: bool) -> None:
        """A job that has waited keeps its place. One that gives way goes to the back."""
        job.queued_at = job.queued_at if ahead else monotonic()
        self._resuming[job.priority][job] = None
        self._resuming[job.priority].move_to_end(job, last=not ahead)
        self._end_turn(job)


def _tell(job: _Job, method: Callable[..., None], *args: object) -> None:
    job.turn_over.set()
    with suppress(RuntimeError):  # the loop has closed
        job.loop.call_soon_threadsafe(method, job, *args)


def _wait_for_turn(job: _Job, ahead: bool) -> None:
    job.resumed = threading.Event()
    _tell(job, job.gate._resume, ahead)
    while not job.resumed.wait(0.5) and job.loop.is_running():
        pass


@contextmanager
def aside() -> Iterator[None]:
    """Gives up this thread's turn, and its pooled connection, for a block that waits or releases
    the GIL. A transaction keeps both, since others may be waiting for its locks."""
    job = _this.job
    if job is None or connection.in_atomic_block:
        yield
        return
    close_old_connections()
    _this.job = None
    _tell(job, job.gate._end_turn)
    try:
        yield
    finally:
        _this.job = job
        _wait_for_turn(job, ahead=True)


class WaitingRoom:
    """A limit on the jobs that wait aside for one thing, since each holds a thread."""

    def __init__(self, places: int, retry_after: int = 5) -> None:
        self._places, self._retry_after = threading.BoundedSemaphore(places), retry_after

    @contextmanager
    def aside(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise BusyError(self._retry_after)
        try:
            with aside():
                yield
        finally:
            self._places.release()


def give_way() -> None:
    """Sends this thread's job to the back of the queue, unless it is in a transaction."""
    if _this.job and not connection.in_atomic_block:
        _wait_for_turn(_this.job, ahead=False)
