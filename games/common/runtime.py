"""Owns every background thread of the process, so that one call stops them all: the move writer,
the chores, the Redis bridge, the worker processes' supervisors and the gate's pool."""

import atexit
import logging
import threading
import time
from collections.abc import Callable
from concurrent import futures
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing.connection import Pipe, wait
from typing import Any

from django.db import connection

from admission.gate import THREADS, Gate

logger = logging.getLogger(__name__)

_SECONDS_TO_STOP = 5


class Runtime:
    def __init__(self) -> None:
        self.stopping = threading.Event()
        # The same news, for those who wait for futures and for files.
        self._stopped: Future[None] = Future()
        self._readable_once_stopped, writer = Pipe(duplex=False)
        self.on_stop(lambda: writer.send(None))
        self._threads: list[threading.Thread] = []
        self._executors: list[ThreadPoolExecutor] = []
        self._lock = threading.Lock()

    def start(self, name: str, work: Callable[[], object]) -> None:
        """Runs `work` on a new thread. It must return soon after `stopping` is set."""

        def run() -> None:
            try:
                work()
            finally:
                connection.close()

        with self._lock:
            if not self.stopping.is_set():
                self._threads = [thread for thread in self._threads if thread.is_alive()]
                self._threads.append(threading.Thread(target=run, name=name, daemon=True))
                self._threads[-1].start()

    def on_stop(self, wake: Callable[[], object]) -> None:
        """Calls `wake` once `stopping` is set, for a thread that sleeps until it has work."""
        self._stopped.add_done_callback(lambda _: wake())

    def wait_for(self, future: Future[Any], seconds: float | None = None) -> bool:
        """Whether the future is done before the time is up or the runtime stops."""
        futures.wait([future, self._stopped], seconds, futures.FIRST_COMPLETED)
        return future.done()

    def wait_to_read(self, *files: Any, seconds: float | None = None) -> list[Any]:
        """The files that can be read. There are none if the time is up or the runtime stops."""
        readable = wait([*files, self._readable_once_stopped], seconds)
        return [] if self.stopping.is_set() else readable

    def executor(self, name: str, size: int) -> ThreadPoolExecutor:
        self._executors.append(ThreadPoolExecutor(size, thread_name_prefix=name))
        return self._executors[-1]

    def stop(self) -> None:
        """Lets each thread finish what it is doing, for a few seconds at most. It is final."""
        with self._lock:
            if self.stopping.is_set():
                return
            self.stopping.set()
            threads, self._threads = self._threads, []
        self._stopped.set_result(None)
        for executor in self._executors:
            executor.shutdown(wait=False, cancel_futures=True)
        deadline = time.monotonic() + _SECONDS_TO_STOP
        for thread in threads:
            thread.join(deadline - time.monotonic())
            if thread.is_alive():
                logger.warning("The %s thread did not stop in time", thread.name)


runtime = Runtime()
# A query to PostgreSQL leaves the core idle, which a second job can use.
gate = Gate(runtime.executor("request", THREADS), 1 if connection.vendor == "sqlite" else 2)
atexit.register(runtime.stop)  # for commands, and servers that send no lifespan events
