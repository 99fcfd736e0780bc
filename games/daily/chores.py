from games.common.background import every
from games.daily.services.dailies import prepare_dailies
from games.daily.services.streaks import lapse_streaks

chores = [every(60, lapse_streaks), every(600, prepare_dailies)]
