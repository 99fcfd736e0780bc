"""A solver process: answers jobs on the socket that it is given, until the server goes away."""

import threading
from multiprocessing.connection import Connection

from games.common.workers import jobs
from games.common.workers.answering import answer, run_as_worker
from games.solver.coach import advice
from games.solver.solve import warm_up


def serve(server: Connection) -> None:
    warm_up()
    server.send("ready")
    # Deals need not wait for the coach to compile. A job that needs it waits on Numba's lock.
    threading.Thread(target=_warm_up_the_coach, daemon=True).start()
    answer(server, jobs)


def _warm_up_the_coach() -> None:
    advice.warm_up()
    jobs.coach_compiled.set()


if __name__ == "__main__":
    run_as_worker(serve, niceness=5)  # moves come before hints
