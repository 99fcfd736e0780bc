"""Periodic jobs. Each polls the database for what is due, so a restart forgets nothing, and
takes row locks, so every process may run it."""

from collections.abc import Callable

from games.services.access import SECONDS_BETWEEN_SWEEPS, close_lapsed_sockets
from games.services.analysis import analyst
from games.services.background import Chore, start_chores
from games.services.clearing import clear_idle_guests
from games.services.dailies import prepare_dailies
from games.services.events.clock import advance_due_events
from games.services.events.dealing import prepare_deals
from games.services.inspections import inspector
from games.services.ladder_deals import top_up_ladder_deals
from games.services.lookalikes import recheck_lookalikes
from games.services.notifications import clear_old_notifications
from games.services.play import end_idle_games, end_timed_games
from games.services.races.clock import end_due_races, start_due_races
from games.services.races.matchmaker import matchmakers
from games.services.races.quick_match import clear_old_tickets, save_heartbeats
from games.services.races.rooms import tend_lobbies
from games.services.standings import drop_idle_ratings, finish_rebuilds, lapse_streaks
from games.services.webhooks import send_chat_messages
from games.services.winnable import top_up_spares

_SECONDS_BETWEEN: dict[Callable[[], None], float] = {
    start_due_races: 1,
    save_heartbeats: 1,
    tend_lobbies: 5,
    clear_old_tickets: 600,
    clear_idle_guests: 3600,
    end_idle_games: 600,
    top_up_spares: 1,
    top_up_ladder_deals: 2,
    prepare_dailies: 600,
    finish_rebuilds: 60,
    lapse_streaks: 60,
    recheck_lookalikes: 60,
    close_lapsed_sockets: SECONDS_BETWEEN_SWEEPS,
    drop_idle_ratings: 600,
    advance_due_events: 0.5,
    prepare_deals: 1,
    send_chat_messages: 2,
    clear_old_notifications: 600,
}


def _call_time() -> None:
    """On one thread, because two sweeps at once would leave moves no gap in the write lock."""
    end_timed_games()
    end_due_races()


timekeeper = Chore("timekeeper", _call_time, 1)


def start() -> None:
    others = [Chore(work.__name__, work, seconds) for work, seconds in _SECONDS_BETWEEN.items()]
    start_chores(timekeeper, analyst, inspector, *matchmakers.values(), *others)
