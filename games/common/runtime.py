"""Owns every background thread of the process, so that one call stops them all: the move writer,
the chores, the Redis bridge, the worker processes' supervisors and the gate's pool."""

import atexit
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from admission.gate import THREADS, Gate

logger = logging.getLogger(__name__)

# A thread that waits for work looks at `stopping` this often.
POLL_SECONDS = 0.1
_SECONDS_TO_STOP = 5


class Runtime:
    def __init__(self) -> None:
        self.stopping = threading.Event()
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
                self._threads.append(threading.Thread(target=run, name=name, daemon=True))
                self._threads[-1].start()

    def executor(self, name: str, size: int) -> ThreadPoolExecutor:
        self._executors.append(ThreadPoolExecutor(size, thread_name_prefix=name))
        return self._executors[-1]

    def stop(self) -> None:
        """Lets each thread finish what it is doing, for a few seconds at most. It is final."""
        with self._lock:
            self.stopping.set()
            threads, self._threads = self._threads, []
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
