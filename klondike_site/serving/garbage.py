"""Garbage collection in short steps.

A full collection looks at every open socket and game, and pauses all players for most of a second.
So four times a second this collects only what is new, and then freezes the survivors. A frozen
object is still freed with its last reference, so sockets must close without leaving a cycle.
"""

import asyncio
import gc
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from admission.gate import BusyError, Priority
from games.common.runtime import gate

_SECONDS_BETWEEN_STEPS = 0.25
# The few cycles that were frozen wait for a full collection: hourly if quiet, or else daily.
_HOUR, _DAY = 3600, 24 * 3600


async def collect_in_steps(is_quiet: Callable[[], bool]) -> None:
    gc.freeze()
    gc.set_threshold(50_000)  # in case a step is held up
    thawed_at = monotonic()
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_STEPS)
        if monotonic() - thawed_at > (_HOUR if is_quiet() else _DAY):
            gc.unfreeze()
            thawed_at = monotonic()
        with suppress(BusyError):
            # At the gate, between requests: a running request holds cycles that would be frozen.
            await gate.run(Priority.PLAYING, _step)


def _step() -> None:
    gc.collect()
    gc.freeze()
