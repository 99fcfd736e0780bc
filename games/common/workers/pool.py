"""A bounded queue of jobs in front of worker processes, by default the solver's."""

import contextlib
import itertools
import logging
import math
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import Pipe
from pathlib import Path
from typing import Any, NamedTuple

from django.db import close_old_connections, connection

from admission.budgets import charge
from admission.gate import aside
from games.common import metrics
from games.common.errors import UnavailableError
from games.common.reasons import Reason
from games.common.runtime import POLL_SECONDS, runtime
from games.common.workers.findings import Failure

logger = logging.getLogger(__name__)

WARM_UP_SECONDS = 25
MOST_WAITING = 32
LONGEST_WAIT_SECONDS = 10
_LONGEST_JOB_SECONDS = 60  # far above any job's own budget, so its process has hung


class Refusals(NamedTuple):
    """What a pool's callers are told."""

    busy: str
    warming_up: str
    stopped: str


_SOLVERS = Refusals(Reason.SOLVER_BUSY, Reason.SOLVER_WARMING_UP, Reason.SOLVER_STOPPED)


@dataclass(order=True)
class _Job:
    in_background: bool
    number: int  # first come, first served
    call: tuple[str, tuple[Any, ...]] = field(compare=False)
    future: Future[Any] = field(compare=False, default_factory=Future)
    seconds: float = field(compare=False, default=0)  # that it ran for in its process


class Pool:
    def __init__(
        self,
        size: int,
        program: str = "games.common.workers.process",
        refusals: Refusals = _SOLVERS,
        idle_seconds: float | None = None,
    ) -> None:
        """With `idle_seconds`, a process starts only for a job, and exits after that long idle."""
        self._size, self._program, self._refusals = size, program, refusals
        self.idle_seconds = idle_seconds
        self._jobs: queue.PriorityQueue[_Job] = queue.PriorityQueue()
        self._capacity = threading.BoundedSemaphore(MOST_WAITING)
        self._numbers = itertools.count()
        self._started = threading.Lock()
        self._ready = threading.Event()
        if idle_seconds:
            self._ready.set()
        self._running: set[int] = set()
        self._lock = threading.Lock()
        self.callers = 0  # waiting for a foreground job now
        self.last_called_at = -math.inf  # for a foreground job, on the monotonic clock
        self.is_broken = False  # no process is running, and the last one to try could not start

    @property
    def is_ready(self) -> bool:
        return self._ready.is_set()

    def start(self) -> None:
        if self._started.acquire(blocking=False):
            for index in range(self._size):
                runtime.start("solver", partial(self._supervise, index))

    def wait_until_ready(self, seconds: float | None = None) -> bool:
        self.start()
        return _wait(self._ready.wait, seconds)

    def run(self, name: str, *arguments: Any, in_background: bool = False) -> Any:
        """Runs the named job in a worker. It blocks, so never call it on an event loop."""
        if self.is_broken:
            raise UnavailableError(self._refusals.stopped)
        if not self._capacity.acquire(blocking=False):
            raise UnavailableError(self._refusals.busy)
        if not connection.in_atomic_block:
            close_old_connections()  # a queue of callers must not use up the database's pool
        job = _Job(in_background, next(self._numbers), (name, arguments))
        try:
            with contextlib.nullcontext() if in_background else self._counted(name), aside():
                return self._result(job)
        finally:
            self._capacity.release()
            if not in_background:
                charge(job.seconds)

    @contextlib.contextmanager
    def _counted(self, name: str) -> Iterator[None]:
        self.last_called_at = started = time.monotonic()
        with self._lock:
            self.callers += 1
        try:
            yield
        finally:
            with self._lock:
                self.callers -= 1
            if self._refusals is _SOLVERS:
                metrics.solver_seconds.labels(name).observe(time.monotonic() - started)

    def _result(self, job: _Job) -> Any:
        if not self.wait_until_ready(WARM_UP_SECONDS):
            raise UnavailableError(self._refusals.warming_up)
        self._jobs.put(job)
        _wait(lambda timeout: wait([job.future], timeout).done, LONGEST_WAIT_SECONDS)
        if job.future.cancel():  # which fails if the job has begun
            raise UnavailableError(self._refusals.busy)
        return job.future.result()

    def _supervise(self, index: int) -> None:
        """Keeps one process running, and sends it jobs."""
        if index:
            _wait(self._ready.wait)  # the first one compiles; the others then load its cache
        failures = 0  # consecutive failures to start
        while not runtime.stopping.is_set():
            try:
                if self.idle_seconds is None:
                    self._run_process(index)
                elif job := self._next_job():
                    self._jobs.put(job)
                    del job
                    self._run_process(index)
            except Exception:
                if not runtime.stopping.is_set():
                    logger.exception("A process of %s failed, and will be replaced", self._program)
                failures = 0 if index in self._running else failures + 1
                self._set_status(index, is_running=False, failed_to_start=failures > 0)
                runtime.stopping.wait(min(failures, 30))

    def _next_job(self) -> _Job | None:
        with contextlib.suppress(queue.Empty):
            job = self._jobs.get(timeout=POLL_SECONDS)
            return None if job.future.cancelled() else job
        return None

    def _set_status(self, index: int, is_running: bool, failed_to_start: bool = False) -> None:
        with self._lock:
            if is_running:
                self._running.add(index)
                self.is_broken = False
                self._ready.set()
            else:
                self._running.discard(index)
                # A process that starts on demand must still be sent jobs, or it never would.
                if failed_to_start and not self._running and self.idle_seconds is None:
                    self.is_broken = True
                    self._ready.clear()

    def _run_process(self, index: int) -> None:
        ours, theirs = Pipe()
        with theirs:
            process = subprocess.Popen(
                [sys.executable, "-m", self._program, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                cwd=Path(__file__).parents[3],  # the folder that holds the games package
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl+C is for the server, which then ends this
            )
        try:
            if _wait(ours.poll):
                ours.recv()
                self._set_status(index, is_running=True)
            idle_since = time.monotonic()
            while not runtime.stopping.is_set():
                if process.poll() is not None:
                    raise ChildProcessError(f"it ended with {process.returncode} while idle")
                if job := self._next_job():
                    self._run_job(job, ours)
                    del job  # or its result would stay in memory until the next
                    idle_since = time.monotonic()
                elif self.idle_seconds and time.monotonic() - idle_since > self.idle_seconds:
                    self._set_status(index, is_running=False)
                    return
        finally:
            ours.close()
            process.kill()
            process.wait()

    def _run_job(self, job: _Job, process: Any) -> None:
        if not job.future.set_running_or_notify_cancel():
            return
        try:
            process.send(job.call)
            if not _wait(process.poll, _LONGEST_JOB_SECONDS):
                job.seconds = _LONGEST_JOB_SECONDS
                raise TimeoutError(f"{job.call[0]} did not finish")
            result, job.seconds = process.recv()
            if isinstance(result, Failure):
                logger.error("The job %s failed\n%s", job.call[0], result.traceback)
            else:
                job.future.set_result(result)
        finally:
            if not job.future.done():
                job.future.set_exception(UnavailableError(self._refusals.stopped))


def _wait(poll: Callable[[float], object], seconds: float | None = None) -> bool:
    """Whether `poll(timeout)` comes true before the time is up or the runtime stops."""
    deadline = math.inf if seconds is None else time.monotonic() + seconds
    while not runtime.stopping.is_set():
        if poll(POLL_SECONDS):
            return True
        if time.monotonic() >= deadline:
            break
    return False
