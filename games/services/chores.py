"""Periodic jobs. Each polls the database for what is due, so a restart forgets nothing, and
takes row locks, so every process may run it."""

import logging
from collections.abc import Callable
from functools import partial

from django.db import connection

from games.errors import EXPECTED
from games.runtime import runtime
from games.services.clearing import clear_idle_guests
from games.services.dailies import prepare_dailies
from games.services.play import end_idle_games, end_timed_games
from games.services.races.clock import advance_due_races
from games.services.races.quick_match import clear_old_tickets
from games.services.races.rooms import tend_lobbies
from games.services.winnable import top_up_spares

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN: dict[Callable[[], None], float] = {
    end_timed_games: 1,
    advance_due_races: 1,
    tend_lobbies: 5,
    clear_old_tickets: 600,
    clear_idle_guests: 3600,
    end_idle_games: 600,
    top_up_spares: 1,
    prepare_dailies: 600,
}


def start() -> None:
    for chore, seconds in _SECONDS_BETWEEN.items():
        runtime.start(chore.__name__, partial(_repeat, chore, seconds))


def _repeat(chore: Callable[[], None], seconds: float) -> None:
    while True:
        try:
            chore()
        except EXPECTED as error:
            if not runtime.stopping.is_set():
                logger.warning("%s has to wait: %s", chore.__name__, error)
        except Exception:
            logger.exception("%s failed, and will be tried again", chore.__name__)
        connection.close()
        if runtime.stopping.wait(seconds):
            return
