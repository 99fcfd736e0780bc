"""A bounded priority queue in front of the threads that serve requests and sockets' queries.

Threads that run Python at once finish no sooner, and each one takes the GIL from the event loop
and the move writer. So a job runs only while it holds a slot. There is one slot, or two on
PostgreSQL. A job that runs for over 50 ms no longer counts against that, but at most four run.

The event loop hands out the slots, and answers the moves that are ready in between. While jobs
queue on SQLite, it blocks for 5 to 10 ms at a time and lets them run back to back, which saves
switching threads. A queued job is dropped if its client disconnects.

A job's CPU time is charged to its caller (budgets.py). It goes last, whatever it is for, if that
caller has overspent or has several jobs queued already. So a flood delays only its sender.
"""

import asyncio
import itertools
import math
import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from time import monotonic, thread_time
from typing import Any, TypeVar

from django.conf import settings
from django.db import close_old_connections, connection

from admission.budgets import REQUEST_SECONDS, Client, charge, current_client

T = TypeVar("T")

THREADS = 100  # nearly all are for jobs that wait in `aside`
MOST_QUEUED = 4000  # at each priority
# In seconds, by priority. A job that expects to wait longer is refused on arrival, if it is
# _TURNED_AWAY. Any job that has waited 1.5 times as long is refused.
LONGEST_WAIT = (20, 20, 20, 10, 5, 10)
# Past these, a caller's further jobs go last. Only PLAYING ones escape the limit on an address.
_QUEUED_FOR_A_CALLER, _QUEUED_FOR_AN_ADDRESS = 8, 32
# A job this slow may be blocked on a lock, so another starts beside it, up to a limit.
_SLOW_SECONDS, _MOST_RUNNING = 0.05, 4
_LONG_WAIT = 3  # seconds in the queue, from which the server counts as behind
_RUN_SECONDS = 0.005  # for which queued jobs run back to back, while the event loop waits
_MOST_YIELDED = 4  # at each priority, since each holds a connection and memory
_OLDEST_EVERY = 8  # every eighth slot goes to the oldest job that is not LAST


class Priority(IntEnum):
    PLAYING = 0  # for someone who has moved lately, or for all the viewers of a live feed
    CONNECTED = 1  # has a socket open, or is a probe
    SEATING = 2  # on the way to a game, whose clock may be running
    STARTING = 3  # has a page already, and asks for something
    ARRIVING = 4
    LAST = 5  # has asked for more than its share


# Not LAST: a flood that is answered at once comes back at once, and one that waits costs nothing.
_TURNED_AWAY = (Priority.SEATING, Priority.STARTING, Priority.ARRIVING)


class BusyError(Exception):
    """The server was too busy to start the work. It is safe to retry."""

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
    client: Client | None
    result: asyncio.Future[Any] | None = None  # while its caller waits
    queued_at: float = field(default_factory=monotonic)
    slot_released: threading.Event = field(default_factory=threading.Event)
    resumed: threading.Event | None = None  # set when it gets back a slot that it gave up

    def place(self, by_priority: bool) -> tuple[int, float]:
        is_ranked = by_priority or self.priority is Priority.LAST
        return self.priority if is_ranked else 0, self.queued_at


class _Current(threading.local):
    job: _Job | None = None  # while it holds a slot


_current = _Current()


class Gate:
    """Call it from the event loop, which alone touches its queues."""

    def __init__(self, threads: Executor, slots: int) -> None:
        self._threads, self._slots = threads, slots
        self._queues: list[OrderedDict[_Job, None]] = [OrderedDict() for _ in Priority]
        self._resuming: list[OrderedDict[_Job, None]] = [OrderedDict() for _ in Priority]
        self._running: dict[_Job, float] = {}  # when each got its slot
        self._unfinished: Counter[object] = Counter()  # by budget, and by address
        self._threads_in_use = 0
        self._seconds_per_job, self._last_start = 0.002, 0.0  # a moving average, while jobs queue
        self._slots_given = itertools.count()
        self._timer: asyncio.TimerHandle | None = None
        self._is_closed = False
        self._behind_at = -math.inf
        self._refusals, self._refused_at = 0.0, 0.0  # a count that decays over 20 s

    def expected_wait(self, priority: Priority = Priority.ARRIVING) -> float:
        return sum(map(len, self._queues[: priority + 1])) * self._seconds_per_job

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
        """Runs `work` on a thread once it has a slot, or raises BusyError. Raises GoneError if
        `left()`, which waits for a disconnect, returns first. Started work always finishes."""
        client = current_client.get()
        owners = [client.budget, client.address] if client else []
        if client and self._has_had_its_share(client, priority):
            priority = Priority.LAST
        charge(REQUEST_SECONDS)
        queue = self._queues[priority]
        is_late = priority in _TURNED_AWAY and self.expected_wait(priority) > LONGEST_WAIT[priority]
        is_shut_out = self._is_closed and priority >= Priority.SEATING
        if is_late or is_shut_out or len(queue) >= MOST_QUEUED:
            raise self._refusal()
        job = _Job(self, work, priority, asyncio.get_running_loop(), client)
        job.result = job.loop.create_future()
        queue[job] = None
        self._unfinished.update(owners)
        self._advance()
        watch = asyncio.create_task(left()) if left and job in queue else None
        if watch:
            watch.add_done_callback(partial(self._drop, job))
        try:
            result: T = await job.result
        finally:
            job.result = None  # or an error's traceback would lead back to it, in a cycle
            queue.pop(job, None)
            for owner in owners:
                self._unfinished[owner] -= 1
                if not self._unfinished[owner]:
                    del self._unfinished[owner]
            if watch:
                watch.cancel()
        return result

    def close(self) -> None:
        """Refuses new jobs but those of moves and open sockets, so that the process can stop."""
        self._is_closed = True
        for job in [job for queue in self._queues[Priority.SEATING :] for job in queue]:
            self._refuse(job, BusyError(2))

    def _has_had_its_share(self, client: Client, priority: Priority) -> bool:
        if not settings.RATE_LIMITS:
            return False
        is_crowded = self._unfinished[client.address] >= _QUEUED_FOR_AN_ADDRESS
        return (
            client.budget.is_overspent
            or self._unfinished[client.budget] >= _QUEUED_FOR_A_CALLER
            or (is_crowded and priority is not Priority.PLAYING)
        )

    def _refusal(self) -> BusyError:
        """Retry-After grows with the rate of refusals, or retries would take the whole core."""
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
            job.slot_released.clear()
            if job.resumed:
                job.resumed.set()
            else:
                self._start(job, now)
            # Blocks the loop on purpose, or it would take the GIL at each of the job's queries.
            has_backlog = self._slots == 1 and any(self._queues[: Priority.LAST])
            if (
                has_backlog
                and job.slot_released.wait(_RUN_SECONDS)
                and (now := monotonic()) < run_ends
            ):
                del self._running[job]
        if self._timer is None and (any(self._queues) or any(self._resuming)):
            self._timer = asyncio.get_running_loop().call_later(_SLOW_SECONDS / 2, self._tick)

    def _tick(self) -> None:
        self._timer = None
        self._advance()

    def _has_room(self, now: float) -> bool:
        recent = sum(now - began < _SLOW_SECONDS for began in self._running.values())
        return recent < self._slots and len(self._running) < _MOST_RUNNING

    def _next(self) -> _Job | None:
        """The first by priority, but now and then the oldest, so that none is starved."""
        queues = [*self._resuming, *(self._queues[p] for p in Priority if self._may_begin(p))]
        if not (waiting := [(next(iter(queue)), queue) for queue in queues if queue]):
            return None
        by_priority = next(self._slots_given) % _OLDEST_EVERY > 0
        job, queue = min(waiting, key=lambda head: head[0].place(by_priority))
        del queue[job]
        return job

    def _may_begin(self, priority: Priority) -> bool:
        """The last few threads are kept for the higher priorities. A LAST job never starts beside
        a slow one, since two would leave the others a third of the core."""
        if priority is Priority.LAST and len(self._running) >= self._slots:
            return False
        has_thread = self._threads_in_use < THREADS - 4 * priority
        return has_thread and len(self._resuming[priority]) < _MOST_YIELDED

    def _start(self, job: _Job, now: float) -> None:
        if job.priority is not Priority.LAST:  # whose wait says nothing of the others'
            if job.queued_at < self._last_start:
                took = min(now - self._last_start, _SLOW_SECONDS)
                self._seconds_per_job += (took - self._seconds_per_job) / 50
            if now - job.queued_at > _LONG_WAIT:
                self.fell_behind()
        self._threads_in_use, self._last_start = self._threads_in_use + 1, now
        self._threads.submit(self._work, job)

    def _work(self, job: _Job) -> None:
        _current.job = job
        current_client.set(job.client)
        try:
            _release_and_call(job, self._finish, _charged(job.work), None)
        except Exception as error:
            _release_and_call(job, self._finish, None, error)
        _current.job = None

    def _finish(self, job: _Job, value: object, error: Exception | None) -> None:
        self._threads_in_use -= 1
        if job.result and not job.result.done():
            job.result.set_exception(error) if error else job.result.set_result(value)
        # After the job's caller has sent its answer, so that the two do not contend for the GIL.
        job.loop.call_soon(self._release_slot, job)

    def _release_slot(self, job: _Job) -> None:
        self._running.pop(job, None)
        self._advance()

    def _resume(self, job: _Job, ahead: bool) -> None:
        """A job back from `aside` goes to the front of its queue; one that yields, to the back."""
        job.queued_at = job.queued_at if ahead else monotonic()
        self._resuming[job.priority][job] = None
        self._resuming[job.priority].move_to_end(job, last=not ahead)
        self._release_slot(job)


def _charged(work: Callable[[], T]) -> T:
    began = thread_time()
    try:
        return work()
    finally:
        charge(thread_time() - began)


def _release_and_call(job: _Job, method: Callable[..., None], *args: object) -> None:
    job.slot_released.set()
    with suppress(RuntimeError):  # the loop has closed
        job.loop.call_soon_threadsafe(method, job, *args)


def _wait_for_slot(job: _Job, ahead: bool) -> None:
    job.resumed = threading.Event()
    _release_and_call(job, job.gate._resume, ahead)
    while not job.resumed.wait(0.5) and job.loop.is_running():
        pass


@contextmanager
def aside() -> Iterator[None]:
    """Gives up this thread's slot, and its pooled connection, for a block that waits or releases
    the GIL. A transaction keeps both, since others may be waiting for its locks."""
    job = _current.job
    if job is None or connection.in_atomic_block:
        yield
        return
    close_old_connections()
    _current.job = None
    _release_and_call(job, job.gate._release_slot)
    try:
        yield
    finally:
        _current.job = job
        _wait_for_slot(job, ahead=True)


class WaitingRoom:
    """`aside`, with a limit on how many jobs may wait for one thing, since each holds a thread."""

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
    """Yields this thread's slot and queues for another, unless it is in a transaction."""
    if _current.job and not connection.in_atomic_block:
        _wait_for_slot(_current.job, ahead=False)
