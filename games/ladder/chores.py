from games.common.background import every
from games.engine.rules import DRAWS
from games.ladder.board import LadderBoard
from games.ladder.services.deals import grader
from games.rankings.services.standings import drop_idle_ratings


def drop_idle_ladder_ratings() -> None:
    drop_idle_ratings(*(LadderBoard.of(draw).settled for draw in DRAWS))


chores = [grader, every(600, drop_idle_ladder_ratings)]
