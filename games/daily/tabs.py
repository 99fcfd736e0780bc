from datetime import date

from django.utils.translation import gettext_lazy, pgettext_lazy

from games.daily.board import STREAKS, DailyBoard, StreaksBoard
from games.daily.services.streaks import lapse_streaks
from games.rankings.schemas import BoardQuery, DailyBoardQuery
from games.rankings.tab import Tab


def _current_streaks(asked: BoardQuery, day: date) -> StreaksBoard:
    lapse_streaks()
    return STREAKS


tabs = [
    Tab(
        slug="daily",
        title=pgettext_lazy("the daily challenge", "Daily"),
        embed_title=gettext_lazy("Daily challenge"),
        position=10,
        description="Ranked attempts, by cards on the foundations, then score, then time.",
        board=lambda asked, day: DailyBoard.of(day, asked.draw),
        query=DailyBoardQuery,
        template="daily/board_page.html",
        is_daily=True,
    ),
    Tab(
        slug="streaks",
        title=gettext_lazy("Streaks"),
        position=50,
        description="Days in a row with a daily won: by current length, then best. "
        "The game is the latest.",
        board=_current_streaks,
        template="daily/streaks_page.html",
    ),
]
