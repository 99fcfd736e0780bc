"""When garbage is collected.

A full collection pauses every player, for longer the more sockets are open, and Python would start
one whenever the heap had grown by a quarter. A quiet process would start none, and keep its
garbage. So they go by the clock instead: every few seconds, or less often if they are slow.
"""

import asyncio
import gc
from time import thread_time

_SECONDS_BETWEEN_COLLECTIONS = 3
_SHARE_OF_TIME = 0.003  # so that fewer than one move in a hundred meets a full collection
_NEVER = 2**31 - 1


async def collect_regularly() -> None:
    gc.collect()
    gc.freeze()  # once, before any request: modules and settings, which last as long as we do
    gc.set_threshold(5_000, 2, _NEVER)
    while True:
        began = thread_time()
        gc.collect()
        took = thread_time() - began
        await asyncio.sleep(max(_SECONDS_BETWEEN_COLLECTIONS, took / _SHARE_OF_TIME))
