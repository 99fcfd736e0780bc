"""Makes open sockets check their player's access again, when it may have ended."""

from datetime import timedelta
from threading import Timer

from django.utils import timezone

from accounts.access import VOUCH_LASTS, lapsed
from games.common import broadcast
from siteconfig.current import SECONDS_KEPT

SECONDS_BETWEEN_SWEEPS = 60


def recheck_sockets_soon() -> None:
    """After a change of settings. It waits until no process can be using the old ones."""
    timer = Timer(SECONDS_KEPT + 1, broadcast.publish, [broadcast.ACCESS_TOPIC])
    timer.daemon = True
    timer.start()


def close_lapsed_sockets() -> None:
    margin = timedelta(seconds=10 * SECONDS_BETWEEN_SWEEPS)  # in case a sweep is late
    recent = lapsed().filter(vouched_at__gt=timezone.now() - VOUCH_LASTS - margin)
    for player_id in recent.values_list("pk", flat=True):
        broadcast.publish(broadcast.player_topic(player_id))
