from games.common.background import every
from games.engine.rules import DRAWS
from games.ladder.board import LadderBoard
from games.ladder.services.deals import top_up_ladder_deals
from games.rankings.services.standings import drop_idle_ratings


def drop_idle_ladder_ratings() -> None:
    drop_idle_ratings(*(LadderBoard.of(draw).settled for draw in DRAWS))


chores = [every(2, top_up_ladder_deals), every(600, drop_idle_ladder_ratings)]
