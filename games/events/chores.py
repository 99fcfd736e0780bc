from games.events.services.clock import event_clock
from games.events.services.dealing import dealer

chores = [event_clock, dealer]
