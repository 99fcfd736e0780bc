"""The site's own events: the daily tournament that a new site starts with, and clearing away
repeats that nobody came to.

The daily tournament is an ordinary public event that repeats (plans.py). So each day's makes the
next under its lock, an edit carries on to later days, and cancelling the next one ends the series.
"""

from contextlib import suppress
from datetime import datetime, time, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.common.errors import NotFoundError
from games.common.paging import paced
from games.engine import Rules
from games.events.services.changes import announce, locked
from games.events.services.plans import apply_plan
from games.models import Event
from games.models.names import DAILY_TOURNAMENT

_STARTS_AT = time(19)  # UTC
_ROUNDS = 3
_EMPTY_KEPT_FOR = timedelta(days=2)
_MOST_CLEARED = 100  # in one run


def schedule_daily_tournament() -> None:
    now = timezone.now()
    start = datetime.combine(now.date(), _STARTS_AT, now.tzinfo)
    event = Event(name=DAILY_TOURNAMENT, is_listed=True, round_count=_ROUNDS)
    event.rules, event.repeat = Rules(draw=1), Event.Repeat.DAILY
    apply_plan(event, {"starts_at": start if start > now else start + timedelta(days=1)})
    event.save()


def house_series() -> QuerySet[Event]:
    """The public events that repeat. Only an operator can make one."""
    return Event.objects.filter(is_listed=True).exclude(repeat=Event.Repeat.NEVER)


def clear_empty_repeats() -> None:
    """The last of a series stays, and so does one whose wall link has yet to pass to the next."""
    empty = house_series().filter(
        format=Event.Format.TOURNAMENT,
        ended_at__lte=timezone.now() - _EMPTY_KEPT_FOR,
        entrants=None,
        sequel__isnull=False,
        wall_key="",
    )
    for event_id in paced(list(empty.values_list("pk", flat=True)[:_MOST_CLEARED])):
        with suppress(NotFoundError), locked(event_id) as event:  # or another process has
            earlier = list(Event.objects.filter(sequel=event).values_list("pk", flat=True))
            event.delete()
            Event.objects.filter(pk__in=earlier).update(sequel=event.sequel_id)
            announce(event_id)
