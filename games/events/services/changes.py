"""What every change to an event shares: its lock, and telling those who watch."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.common import broadcast
from games.common.errors import NotFoundError, first_or_404
from games.common.paging import paced
from games.events.queries.standings import compute_standings
from games.events.reasons import EventReason
from games.events.services import news
from games.models import Event, Round, RoundPoints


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


def mark_results_changed(rounds: QuerySet[Round], points_unchanged: bool = False) -> None:
    """Call it in the transaction that voids, restores or moves results, before it locks any game.
    A count that is under way is then not stored. `points_unchanged` keeps those stored already."""
    rounds.update(revision=F("revision") + 1)
    if not points_unchanged:
        RoundPoints.objects.filter(round__in=rounds).delete()


def _make_due(event_ids: list[int]) -> None:
    for event_id in paced(event_ids):
        with suppress(NotFoundError), locked(event_id) as event:
            event.changed_at = timezone.now()
            event.due_at = None if event.ended_at else event.changed_at
            event.save(update_fields=["changed_at", "due_at"])  # which wakes the event clock
            announce(event_id)


def _announce_new_winners(event_ids: list[int]) -> None:
    finished = Event.objects.filter(pk__in=event_ids, status=Event.Status.FINISHED)
    for event in paced(finished):
        with suppress(NotFoundError):  # deleted with its club
            _announce_new_winner(event)


def _announce_new_winner(event: Event) -> None:
    """Counts without the lock, and again if the event has changed meanwhile."""
    while (winners := compute_standings(event).winners) != news.announced_winners(event):
        counted_at = event.changed_at
        with locked(event.pk) as event:
            if event.changed_at == counted_at:
                news.winner_changed(event, winners)
                return
