"""Long work on the database, done as many short transactions."""

import time
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from django.db.models import Exists, OuterRef, QuerySet

from admission.gate import aside

T = TypeVar("T")

_SECONDS_A_BATCH = 0.015


def in_batches(items: Sequence[T], most: int = 100) -> Iterator[Sequence[T]]:
    """Yields slices, for a transaction each. They are sized to take about 15 ms of this thread's
    CPU, and after each it sleeps, so that moves and requests get the lock and the GIL."""
    start, size = 0, 1
    while batch := items[start : start + size]:
        began = time.thread_time()  # not wall time, which would shrink the batches under load
        yield batch
        start, took = start + size, time.thread_time() - began
        size = max(1, min(most, 4 * size, int(size * _SECONDS_A_BATCH / max(took, 1e-6))))
        if start < len(items):
            with aside():
                time.sleep(min(took / 2, _SECONDS_A_BATCH))


def delete_in_batches(stale: QuerySet[Any], most: int = 100) -> None:
    for batch in _batches_of(stale, most):
        batch.delete()


def update_in_batches(rows: QuerySet[Any], most: int = 1000, **values: object) -> None:
    for batch in _batches_of(rows, most):
        batch.update(**values)


def _batches_of(rows: QuerySet[Any], most: int) -> Iterator[QuerySet[Any]]:
    """Each batch is filtered again, so a row that has stopped matching is left alone."""
    # As a subquery, or SQLite would scan the filter's index for each batch, not look up its keys.
    matching = rows.model.objects.filter(Exists(rows.filter(pk=OuterRef("pk"))))
    for batch in in_batches(list(rows.values_list("pk", flat=True)), most):
        yield matching.filter(pk__in=batch)
