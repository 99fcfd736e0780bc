"""A bounded queue of jobs in front of worker processes, by default the solver's."""

import contextlib
import heapq
import itertools
import logging
import math
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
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
from games.common.runtime import runtime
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


class _JobQueue:
    """A priority queue that is readable, like a file, while it holds a job. So one wait covers a
    new job, the end of a process and the server's stop."""

    def __init__(self) -> None:
        self._heap: list[_Job] = []
        self._lock = threading.Lock()
        self._reader, self._writer = Pipe(duplex=False)
        self.fileno = self._reader.fileno

    def __len__(self) -> int:
        return len(self._heap)

    def put(self, job: _Job) -> None:
        with self._lock:
            if not self._heap:
                self._writer.send(None)
            heapq.heappush(self._heap, job)

    def take(self) -> _Job | None:
        """None if another thread was quicker."""
        with self._lock:
            if len(self._heap) == 1:
                self._reader.recv()
            return heapq.heappop(self._heap) if self._heap else None


class Pool:
    def __init__(
        self,
        size: int,
        program: str = "games.common.workers.process",
        refusals: Refusals = _SOLVERS,
        idle_seconds: float | None = None,
        is_charged: bool = False,
    ) -> None:
        """With `idle_seconds`, a process starts only for a job, and exits after that long idle.

        If `is_charged`, a foreground job's time comes out of its caller's budget."""
        self._size, self._program, self._refusals = size, program, refusals
        self.idle_seconds, self._is_charged = idle_seconds, is_charged
        self._jobs = _JobQueue()
        self._capacity = threading.BoundedSemaphore(MOST_WAITING)
        self._numbers = itertools.count()
        self._started = threading.Lock()
        self._ready: Future[None] = Future()
        if idle_seconds:
            self._ready.set_result(None)
        self._running: set[int] = set()
        self._lock = threading.Lock()
        self.callers = 0  # waiting for a foreground job now
        self.last_called_at = -math.inf  # for a foreground job, on the monotonic clock
        self.is_broken = False  # no process is running, and the last one to try could not start

    @property
    def is_ready(self) -> bool:
        return self._ready.done()

    def start(self) -> None:
        if self._started.acquire(blocking=False):
            for index in range(self._size):
                runtime.start("solver", partial(self._supervise, index))

    def wait_until_ready(self, seconds: float | None = None) -> bool:
        self.start()
        return runtime.wait_for(self._ready, seconds) and not runtime.stopping.is_set()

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
            if self._is_charged and not in_background:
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
        runtime.wait_for(job.future, LONGEST_WAIT_SECONDS)
        if job.future.cancel():  # which fails if the job has begun
            raise UnavailableError(self._refusals.busy)
        return job.future.result()

    def _supervise(self, index: int) -> None:
        """Keeps one process running, and sends it jobs."""
        if index:
            runtime.wait_for(self._ready)  # the first one compiles, and the others load its cache
        failures = 0  # consecutive failures to start
        while not runtime.stopping.is_set():
            try:
                if self.idle_seconds is None:
                    self._run_process(index)
                elif runtime.wait_to_read(self._jobs) and (job := self._jobs.take()):
                    if job.future.cancelled():
                        continue
                    self._jobs.put(job)
                    del job
                    self._run_process(index)
            except Exception:
                if not runtime.stopping.is_set():
                    logger.exception("A process of %s failed, and will be replaced", self._program)
                failures = 0 if index in self._running else failures + 1
                self._set_status(index, is_running=False, failed_to_start=failures > 0)
                runtime.stopping.wait(min(failures, 30))

    def _set_status(self, index: int, is_running: bool, failed_to_start: bool = False) -> None:
        with self._lock:
            if is_running:
                self._running.add(index)
                self.is_broken = False
                if not self.is_ready:
                    self._ready.set_result(None)
            else:
                self._running.discard(index)
                # A process that starts on demand must still be sent jobs, or it never would.
                if failed_to_start and not self._running and self.idle_seconds is None:
                    self.is_broken = True
                    if self.is_ready:
                        self._ready = Future()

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
                # Ctrl+C is for the server, which then ends this. A new session would do that too,
                # but Linux gives each session an equal share of a core, whatever its niceness.
                process_group=0,
            )
        try:
            if runtime.wait_to_read(ours):
                ours.recv()
                self._set_status(index, is_running=True)
            while readable := runtime.wait_to_read(ours, self._jobs, seconds=self.idle_seconds):
                if ours in readable:  # an idle process sends nothing, so this is its end
                    raise ChildProcessError(f"it ended with {process.wait()} while idle")
                if job := self._jobs.take():
                    self._run_job(job, ours)
                    del job  # or its result would stay in memory until the next
            self._set_status(index, is_running=False)
        finally:
            ours.close()
            process.kill()
            process.wait()

    def _run_job(self, job: _Job, process: Any) -> None:
        if not job.future.set_running_or_notify_cancel():
            return
        try:
            process.send(job.call)
            if not runtime.wait_to_read(process, seconds=_LONGEST_JOB_SECONDS):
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
