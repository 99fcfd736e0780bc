"""When garbage is collected.

A full collection pauses every player, for longer the more sockets are open, and Python would start
one whenever the heap had grown by a quarter. A quiet process would start none, and keep its
garbage. So they go by the clock instead: every few seconds, or less often if they would be
slow.
"""

import asyncio
import gc
from collections.abc import Callable
from time import monotonic, thread_time

_SECONDS_BETWEEN_COLLECTIONS = 3
_SHARE_OF_TIME = 0.003  # so that fewer than one move in a hundred meets a full collection
_SECONDS_FOR_A_CONNECTION = 0.0001  # of a full collection
_NEVER = 2**31 - 1


async def collect_regularly(connections: Callable[[], int]) -> None:
    gc.collect()
    gc.freeze()  # once, before any request: modules and settings, which last as long as we do
    gc.set_threshold(10_000, 2, _NEVER)
    collected_at, took = monotonic(), 0.0
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_COLLECTIONS)
        expected = max(took, connections() * _SECONDS_FOR_A_CONNECTION)
        if expected <= (monotonic() - collected_at) * _SHARE_OF_TIME:
            began = thread_time()
            gc.collect()
            collected_at, took = monotonic(), thread_time() - began
