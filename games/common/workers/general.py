"""The worker for pure, long work, which in the server would hold the GIL from moves.

Its process starts on first use and exits once idle, so a quiet site does not pay for its memory.
"""

import threading
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple, cast

from django.db import connection

from admission import MOVE_WRITER
from games.common.reasons import Reason
from games.common.workers.findings import Refused
from games.common.workers.pool import Pool, Refusals

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

IDLE_SECONDS = 30

pool = Pool(
    1,
    "games.common.workers.general_process",
    Refusals(busy=Reason.BUSY, warming_up=Reason.BUSY, stopped=Reason.WORKER_FAILED),
    idle_seconds=IDLE_SECONDS,
    is_charged=True,
)


def in_worker(
    function: Callable[[*Arguments], Result], *arguments: *Arguments, in_background: bool = False
) -> Result:
    """`function(*arguments)`, in the worker. It blocks, so never call it on an event loop.

    The function must be at the top level of a module that needs no Django set-up. A ValueError or
    a RefusalError that it raises is raised here. Any other is logged, and becomes a 503.
    """
    if connection.in_atomic_block or threading.current_thread().name == MOVE_WRITER:
        raise RuntimeError("Waiting for the worker here would hold up every move.")
    name = f"{function.__module__}:{function.__qualname__}"
    result = pool.run("call", name, arguments, in_background=in_background)
    if isinstance(result, Refused):
        raise result.error
    return cast(Result, result)
