"""What every change to an event shares: its lock, and telling those who watch."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.common import broadcast
from games.common.errors import NotFoundError
from games.events.reasons import EventReason
from games.events.services import news
from games.models import Event


@contextmanager
def locked(event_id: int) -> Iterator[Event]:
    """Reads the event under its row lock. Take it before the lock of any of its games."""
    with transaction.atomic():
        found = Event.objects.select_for_update(no_key=True).filter(pk=event_id).first()
        if not found:
            raise NotFoundError(EventReason.NO_SUCH_EVENT)
        yield found


def announce(event_id: int) -> None:
    transaction.on_commit(partial(broadcast.publish, broadcast.event_topic(event_id)))


def touch(events: QuerySet[Event], same_points: bool = False) -> None:
    """Their standings have changed: a round may have nobody left to wait for, and a finished event
    a new winner. The writes follow the commit, so the caller may hold any lock.

    `same_points`, as after a change of name, saves recounting the finished ones."""
    event_ids = list(events.values_list("pk", flat=True))
    transaction.on_commit(lambda: _touch(event_ids), robust=True)
    if not same_points:
        transaction.on_commit(lambda: _announce_new_winners(event_ids), robust=True)


def _touch(event_ids: list[int]) -> None:
    for event_id in event_ids:
        event, now = Event.objects.filter(pk=event_id), timezone.now()
        with transaction.atomic():
            event.update(changed_at=now)
            event.filter(ended_at=None).update(due_at=now)
            announce(event_id)


def _announce_new_winners(event_ids: list[int]) -> None:
    for finished in Event.objects.filter(pk__in=event_ids, status=Event.Status.FINISHED):
        if news.has_new_winner(finished):  # seldom, so this first count takes no lock
            with suppress(NotFoundError), locked(finished.pk) as event:
                news.winner_changed(event)
