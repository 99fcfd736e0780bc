"""A solver process: answers jobs on the socket that it is given, until the server goes away."""

import os
import sys
import threading
from multiprocessing.connection import Connection

from numba.core.event import install_recorder

from games.common.workers import jobs
from games.common.workers.answering import answer, answer_one, run_as_worker
from games.solver import solve
from games.solver.coach import advice

_RESTARTED = "--restarted"
_SECONDS_BETWEEN_LOOKS = 0.2  # at whether the coach has compiled


def serve(server: Connection) -> None:
    with install_recorder("numba:compile") as compilations:
        solve.warm_up()
        server.send("ready")
        # Deals need not wait for the coach to compile. A job that needs it waits on Numba's lock.
        coach = threading.Thread(target=_warm_up_the_coach, daemon=True)
        coach.start()
        while coach.is_alive():
            if server.poll(_SECONDS_BETWEEN_LOOKS):
                answer_one(server, jobs)
    if compilations.buffer:
        # Compiling doubles a process's memory for good. This keeps the socket, and any job in it.
        os.execv(sys.executable, [*sys.orig_argv, _RESTARTED])
    answer(server, jobs)


def serve_from_the_cache(server: Connection) -> None:
    solve.warm_up()
    _warm_up_the_coach()
    answer(server, jobs)


def _warm_up_the_coach() -> None:
    advice.warm_up()
    jobs.coach_compiled.set()


if __name__ == "__main__":
    if _RESTARTED in sys.argv:
        run_as_worker(serve_from_the_cache, niceness=0)  # it has kept its priority
    else:
        run_as_worker(serve, niceness=5)  # moves come before hints
