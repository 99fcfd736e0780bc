"""A worker process's side of `Pool`."""

import contextlib
import os
import sys
import time
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection

from games.common.workers.findings import Failure


def run_as_worker(serve: Callable[[Connection], None], niceness: int) -> None:
    """Serves on the socket that the process was given, until the server goes away."""
    os.nice(niceness)
    with contextlib.suppress(EOFError, ConnectionError):
        serve(Connection(int(sys.argv[1])))


def answer(server: Connection, jobs: object) -> None:
    while True:
        answer_one(server, jobs)


def answer_one(server: Connection, jobs: object) -> None:
    """Calls the function of `jobs` that the server names. Sends its result and its CPU time."""
    name, arguments = server.recv()
    started = time.thread_time()
    try:
        result = getattr(jobs, name)(*arguments)
    except Exception:
        result = Failure(traceback.format_exc())  # for the server's log, which masks cards
    server.send((result, time.thread_time() - started))
