"""Tables used as queues that several processes work through."""

from datetime import timedelta
from typing import TypeVar

from django.db.models import F, Model, QuerySet
from django.utils import timezone

M = TypeVar("M", bound=Model)


def claim(queue: QuerySet[M], lease: timedelta) -> M | None:
    """Takes the first row whose `due_at` has come, and returns it as it was before the claim.

    `due_at` moves to the end of the lease, so another process takes the row only if this one dies.
    If the table has `tries`, the try is counted now, in case the row is what kills this process.
    """
    now = timezone.now()
    due = queue.filter(due_at__lte=now)
    count = {"tries": F("tries") + 1} if hasattr(queue.model, "tries") else {}
    while row := due.first():
        if due.filter(pk=row.pk).update(due_at=now + lease, **count):
            return row
    return None
