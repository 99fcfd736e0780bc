from games.common.background import every
from games.events.queries.standings import drop_expired_standings
from games.events.services.clock import event_clock
from games.events.services.dealing import dealer
from games.events.services.house_events import clear_empty_repeats

chores = [event_clock, dealer, every(30, drop_expired_standings), every(3600, clear_empty_repeats)]
