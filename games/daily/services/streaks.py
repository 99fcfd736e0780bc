import threading

from django.db.models import F
from django.utils import timezone

from games.common.batches import in_batches
from games.common.waiting import acquire
from games.models import Standing

_SECONDS_TO_WAIT = 2
_lapsing = threading.Lock()


def lapse_streaks() -> None:
    """Resets streaks that have missed a day. Only time ends a streak, so this runs as a chore and
    before the board is read."""
    lapsed = Standing.objects.filter(lapses_at__lte=timezone.now())
    if not lapsed.exists():
        return
    # One reader does the work. The others wait for it, but not so long as to use up the threads.
    if not acquire(_lapsing, _SECONDS_TO_WAIT):
        return
    try:
        for batch in in_batches(list(lapsed.values_list("pk", flat=True)), most=500):
            lapsed.filter(pk__in=batch).update(streak=0, merit=F("best_streak"), lapses_at=None)
    finally:
        _lapsing.release()
