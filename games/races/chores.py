from games.common.background import Chore, every
from games.races.board import RATINGS
from games.races.services.clock import race_starter
from games.races.services.matchmaker import matchmakers
from games.races.services.quick_match import clear_old_tickets, heartbeat_saver
from games.races.services.rooms import clean_up_lobbies
from games.races.services.table_bots import bot_player
from games.races.services.tables import end_deserted_tables
from games.rankings.services.standings import drop_idle_ratings


def drop_idle_race_ratings() -> None:
    drop_idle_ratings(RATINGS.settled)


chores = [
    *matchmakers.values(),
    race_starter,
    bot_player,
    heartbeat_saver,
    Chore("lobby cleaner", clean_up_lobbies),
    Chore("table closer", end_deserted_tables),
    every(600, clear_old_tickets),
    every(600, drop_idle_race_ratings),
]
