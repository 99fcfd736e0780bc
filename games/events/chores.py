from games.common.background import every
from games.events.services.clock import advance_due_events
from games.events.services.dealing import prepare_deals

chores = [every(0.5, advance_due_events), every(1, prepare_deals)]
