"""Long work on the database, done as many short transactions."""

import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from admission import aside

T = TypeVar("T")

_SECONDS_A_BATCH = 0.025


def in_batches(items: Sequence[T], most: int = 100) -> Iterator[Sequence[T]]:
    """Yields slices, for a transaction each. They are sized to take about 25 ms, and after each
    this rests for half as long as it took, so that moves and requests get the lock and the GIL."""
    start, size = 0, 1
    while batch := items[start : start + size]:
        began = time.monotonic()
        yield batch
        start, took = start + size, time.monotonic() - began
        size = max(1, min(most, 4 * size, int(size * _SECONDS_A_BATCH / max(took, 1e-6))))
        if start < len(items):
            with aside():
                time.sleep(min(took / 2, _SECONDS_A_BATCH))
