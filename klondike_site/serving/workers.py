"""Several server processes on one listening socket."""

import logging
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from prometheus_client import multiprocess

from games.common.runtime import runtime

logger = logging.getLogger(__name__)


def supervise(count: int, listener: socket.socket, host: str) -> None:
    """Runs the workers, replacing any that dies, until SIGTERM or Ctrl+C."""
    stopping = threading.Event()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: stopping.set())

    with tempfile.TemporaryDirectory(prefix="klondike-metrics-") as metrics:

        def start() -> subprocess.Popen[bytes]:
            options = ["--host", host, "--fd", str(listener.fileno())]
            return subprocess.Popen(
                [sys.executable, "-m", "klondike_site", "serve", *options],
                pass_fds=[listener.fileno()],
                stdin=subprocess.PIPE,
                cwd=Path(__file__).parents[2],
                env={
                    **os.environ,
                    "PROMETHEUS_MULTIPROC_DIR": metrics,
                    "KLONDIKE_DATA_DIR": str(settings.DATA_DIR),
                },
                start_new_session=True,
            )

        workers = [start() for _ in range(count)]
        while not stopping.wait(1):
            for index, worker in enumerate(workers):
                if worker.poll() is not None:
                    logger.warning(
                        "Worker %d ended with %d; starting another", worker.pid, worker.returncode
                    )
                    multiprocess.mark_process_dead(worker.pid, metrics)  # type: ignore[no-untyped-call]
                    workers[index] = start()
        listener.close()
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.wait()


def when_orphaned(stop: Callable[[], None]) -> None:
    """A worker's standard input closes when its supervisor ends, even by kill -9."""

    def wait() -> None:
        if runtime.wait_to_read(sys.stdin):
            stop()

    runtime.start("orphan watch", wait)
