from typing import Literal

from games.rankings.schemas import DailyBoardQuery
from games.solo.board import Period


class ScoresQuery(DailyBoardQuery):
    scoring: Literal["standard", "vegas"] = "standard"
    period: Period = "all"
