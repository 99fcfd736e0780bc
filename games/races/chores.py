from games.common.background import every
from games.races.board import RATINGS
from games.races.services.clock import start_due_races
from games.races.services.matchmaker import matchmakers
from games.races.services.quick_match import clear_old_tickets, save_heartbeats
from games.races.services.rooms import clean_up_lobbies
from games.rankings.services.standings import drop_idle_ratings


def drop_idle_race_ratings() -> None:
    drop_idle_ratings(RATINGS.settled)


chores = [
    *matchmakers.values(),
    every(1, start_due_races),
    every(1, save_heartbeats),
    every(5, clean_up_lobbies),
    every(600, clear_old_tickets),
    every(600, drop_idle_race_ratings),
]
