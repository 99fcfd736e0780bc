"""This server's solver processes, and the rates at which one caller may use them."""

import threading
from typing import Any

from django.conf import settings

from games.common.errors import DATABASE_AWAY, UnavailableError
from games.common.rates import Rate
from games.common.reasons import Reason
from games.common.runtime import runtime
from games.common.workers.pool import Pool

pool = Pool(settings.SOLVER_PROCESSES)
searches = Rate("searches", 60, seconds=60, refusal=Reason.MANY_SEARCHES)
questions = Rate("questions", 300, seconds=60, refusal=Reason.MANY_SEARCHES)  # to the coach


def in_background(name: str, *arguments: object) -> Any:
    return pool.run(name, *arguments, in_background=True)


def coach_is_ready() -> bool:
    return pool.is_ready and bool(in_background("coach_is_ready"))


def is_outage(error: Exception) -> bool:
    """Whether any job would have failed just now. If not, the fault may be the job's own: the pool
    reports one that raises, hangs or kills its process as a solver that stopped."""
    if isinstance(error, UnavailableError):
        return error.reason != Reason.SOLVER_STOPPED or pool.is_broken or runtime.stopping.is_set()
    return isinstance(error, DATABASE_AWAY)


someone_is_waiting = threading.Event()


def solver_is_wanted() -> bool:
    """Whether a player is waiting for the solver, or for an analysis."""
    return pool.callers > 0 or someone_is_waiting.is_set()
