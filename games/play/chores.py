from games.common.background import every
from games.play.queries.states import trim_cache
from games.play.schemas.replays import long_replays
from games.play.services.clearing import clear_idle_guests
from games.play.services.endings import end_idle_games, timekeeper
from games.play.services.inspections import inspector
from games.play.services.lookalikes import recheck_lookalikes
from games.play.services.socket_access import SECONDS_BETWEEN_SWEEPS, close_lapsed_sockets
from games.play.services.winnable import stocker


def trim_caches() -> None:
    """Each trims itself as it is used, so this is for a site that has gone quiet."""
    trim_cache()
    long_replays.drop_expired()


chores = [
    timekeeper,
    inspector,
    stocker,
    every(15, trim_caches),
    every(60, recheck_lookalikes),
    every(SECONDS_BETWEEN_SWEEPS, close_lapsed_sockets),
    every(600, end_idle_games),
    every(3600, clear_idle_guests),
]
