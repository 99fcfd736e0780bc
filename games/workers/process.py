"""A solver process: answers jobs on the socket that it is given, until the server goes away."""

import contextlib
import os
import sys
import threading
import traceback
from multiprocessing.connection import Connection

from games.solver.coach import advice
from games.solver.solve import warm_up
from games.workers import jobs
from games.workers.findings import Failure


def serve(server: Connection) -> None:
    warm_up()
    server.send("ready")
    # Deals need not wait for the coach to compile. A job that needs it waits on Numba's lock.
    threading.Thread(target=_warm_up_the_coach, daemon=True).start()
    while True:
        name, arguments = server.recv()
        try:
            result = getattr(jobs, name)(*arguments)
        except Exception:
            result = Failure(traceback.format_exc())  # for the server's log, which masks cards
        server.send(result)


def _warm_up_the_coach() -> None:
    advice.warm_up()
    jobs.coach_compiled.set()


if __name__ == "__main__":
    os.nice(5)  # moves come before hints
    with contextlib.suppress(EOFError, ConnectionError):
        serve(Connection(int(sys.argv[1])))
