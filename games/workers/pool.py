"""A bounded queue of jobs in front of the solver processes."""

import atexit
import itertools
import logging
import os
import queue
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass, field
from multiprocessing import Pipe
from pathlib import Path
from typing import Any

from django.db import connection

from games import metrics
from games.errors import UnavailableError
from games.reasons import Reason

logger = logging.getLogger(__name__)

WARM_UP_SECONDS = 25
MOST_WAITING = 32
LONGEST_WAIT_SECONDS = 10
_LONGEST_JOB_SECONDS = 60  # every job keeps to far less, unless its process has hung


@dataclass(order=True)
class _Job:
    in_background: bool
    ticket: int
    call: tuple[str, tuple[Any, ...]] = field(compare=False)
    future: Future[Any] = field(compare=False, default_factory=Future)


class Pool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._jobs: queue.PriorityQueue[_Job] = queue.PriorityQueue()
        self._places = threading.BoundedSemaphore(MOST_WAITING)
        self._tickets = itertools.count()
        self._started = threading.Lock()
        self._ready = threading.Event()

    @property
    def is_ready(self) -> bool:
        return self._ready.is_set()

    def start(self) -> None:
        if self._started.acquire(blocking=False):
            for index in range(self._size):
                threading.Thread(
                    target=self._tend, args=[index], name="solver", daemon=True
                ).start()

    def wait_until_ready(self, seconds: float | None = None) -> bool:
        self.start()
        return self._ready.wait(seconds)

    def run(self, name: str, *arguments: Any, in_background: bool = False) -> Any:
        """Calls that function of `jobs`. It blocks, so it is never for the event loop."""
        if not self._places.acquire(blocking=False):
            raise UnavailableError(Reason.SOLVER_BUSY)
        if not connection.in_atomic_block:
            connection.close()  # a queue of callers must not use up the database's connections
        started = time.monotonic()
        try:
            if not self.wait_until_ready(WARM_UP_SECONDS):
                raise UnavailableError(Reason.SOLVER_WARMING_UP)
            job = _Job(in_background, next(self._tickets), (name, arguments))
            self._jobs.put(job)
            try:
                return job.future.result(LONGEST_WAIT_SECONDS)
            except TimeoutError:
                if job.future.cancel():
                    raise UnavailableError(Reason.SOLVER_BUSY) from None
                return job.future.result()
        finally:
            self._places.release()
            if not in_background:
                metrics.solver_seconds.labels(name).observe(time.monotonic() - started)

    def _tend(self, index: int) -> None:
        """Keeps one process running, and feeds it."""
        if index:
            self._ready.wait()  # the first one compiles; the others then load its cache
        for failures in itertools.count():
            try:
                self._feed_a_new_process()
            except (EOFError, OSError):
                logger.exception("A solver process failed, and will be replaced")
                time.sleep(min(failures, 30))

    def _feed_a_new_process(self) -> None:
        ours, theirs = Pipe()
        with theirs:
            process = subprocess.Popen(
                [sys.executable, "-m", "games.workers.process", str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                cwd=Path(__file__).parents[2],
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl+C is for the server, which then ends this
            )

        def dismiss() -> None:
            logger.disabled = True  # its death is no failure
            process.kill()

        atexit.register(dismiss)
        try:
            ours.recv()
            self._ready.set()
            while True:
                self._hand_over(self._jobs.get(), ours)
        finally:
            atexit.unregister(dismiss)
            ours.close()
            process.kill()
            process.wait()

    def _hand_over(self, job: _Job, process: Any) -> None:
        if not job.future.set_running_or_notify_cancel():
            return
        try:
            process.send(job.call)
            if not process.poll(_LONGEST_JOB_SECONDS):
                raise TimeoutError(f"{job.call[0]} did not finish")
            job.future.set_result(process.recv())
        finally:
            if not job.future.done():
                job.future.set_exception(UnavailableError(Reason.SOLVER_STOPPED))
