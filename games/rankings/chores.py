from games.common.background import every
from games.rankings.services.standings import finish_rebuilds

chores = [every(60, finish_rebuilds)]
