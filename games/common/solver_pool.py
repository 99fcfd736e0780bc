"""This server's solver processes, which also run the coach.

The solver is compiled by Numba, which is large, so the server never imports it. It sends the jobs
of workers/jobs.py to processes that run at a lower priority.
"""

import threading
from typing import Any

from django.conf import settings

from games.common.errors import DATABASE_AWAY, UnavailableError
from games.common.rates import Rate
from games.common.reasons import Reason
from games.common.runtime import runtime
from games.common.workers.pool import Pool

# Not charged: it has rates of its own, and asking for hints must not lock a player out.
pool = Pool(settings.SOLVER_PROCESSES)
searches = Rate("searches", 60, seconds=60, refusal=Reason.MANY_SEARCHES)
analysis_awaited = threading.Event()  # set during an analysis that a player is waiting for


def in_background(name: str, *arguments: object) -> Any:
    return pool.run(name, *arguments, in_background=True)


def coach_is_ready() -> bool:
    return pool.is_ready and bool(in_background("coach_is_ready"))


def is_outage(error: Exception) -> bool:
    """Whether any job would have failed just now. If not, the fault may be the job's own: the pool
    reports one that raises, hangs or kills its process as a solver that stopped."""
    if isinstance(error, UnavailableError):
        has_failed = error.reason in (Reason.SOLVER_STOPPED, Reason.WORKER_FAILED)
        return not has_failed or pool.is_broken or runtime.stopping.is_set()
    return isinstance(error, DATABASE_AWAY)


def solver_is_wanted() -> bool:
    """Whether a player is waiting for the solver, or for an analysis."""
    return pool.callers > 0 or analysis_awaited.is_set()
