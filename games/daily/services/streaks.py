import threading

from django.db.models import F
from django.utils import timezone

from games.common.batches import in_batches
from games.common.waiting import acquire
from games.models import Standing

_LONGEST_WAIT_FOR_LAPSES = 2
_lapsing = threading.Lock()


def lapse_streaks() -> None:
    """No event marks the end of a streak, so this runs before the streak board is read."""
    lapsed = Standing.objects.filter(lapses_on__lte=timezone.localdate())
    if not lapsed.exists():
        return
    # One reader does the work. The others wait for it, but not so long as to use up the threads.
    if not acquire(_lapsing, _LONGEST_WAIT_FOR_LAPSES):
        return
    try:
        for batch in in_batches(list(lapsed.values_list("pk", flat=True)), most=500):
            lapsed.filter(pk__in=batch).update(streak=0, merit=F("best_streak"), lapses_on=None)
    finally:
        _lapsing.release()
