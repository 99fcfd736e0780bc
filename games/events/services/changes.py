"""What every change to an event shares: its lock, and telling those who watch."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.common import broadcast
from games.common.errors import NotFoundError, first_or_404
from games.events.reasons import EventReason
from games.events.services import news
from games.models import Event


@contextmanager
def locked(event_id: int) -> Iterator[Event]:
    """Reads the event under its row lock. Take it before the lock of any of its games."""
    with transaction.atomic():
        row = Event.objects.select_for_update(no_key=True).filter(pk=event_id)
        yield first_or_404(row, EventReason.NO_SUCH_EVENT)


def event_topic(event_id: int) -> str:
    """Any change but a move in one of its games, which its feed polls for."""
    return f"event:{event_id}"


def announce(event_id: int) -> None:
    broadcast.publish_on_commit(event_topic(event_id))


def mark_changed(events: QuerySet[Event], points_unchanged: bool = False) -> None:
    """Call it when standings change. It makes the events due, since a round may have nobody left to
    wait for. It also compares a finished event's winners with those last announced, unless
    `points_unchanged`. The writes follow the commit, so the caller may hold any lock."""
    event_ids = list(events.values_list("pk", flat=True))
    transaction.on_commit(lambda: _make_due(event_ids), robust=True)
    if not points_unchanged:
        transaction.on_commit(lambda: _announce_new_winners(event_ids), robust=True)


def _make_due(event_ids: list[int]) -> None:
    for event_id in event_ids:
        with suppress(NotFoundError), locked(event_id) as event:
            event.changed_at = timezone.now()
            event.due_at = None if event.ended_at else event.changed_at
            event.save(update_fields=["changed_at", "due_at"])  # which wakes the event clock
            announce(event_id)


def _announce_new_winners(event_ids: list[int]) -> None:
    for finished in Event.objects.filter(pk__in=event_ids, status=Event.Status.FINISHED):
        if news.has_new_winner(finished):  # rare, so check once without the lock
            with suppress(NotFoundError), locked(finished.pk) as event:
                news.winner_changed(event)
