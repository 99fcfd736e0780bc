from django.utils.translation import gettext_lazy

from games.rankings.tab import Tab
from games.solo.board import ScoresBoard
from games.solo.schemas import ScoresQuery

tabs = [
    Tab(
        slug="scores",
        title=gettext_lazy("Scores"),
        position=40,
        description="Each account's best ranked solo win, by score, then time.",
        board=lambda asked, day: ScoresBoard.of(asked.draw, asked.scoring, asked.period, day),
        query=ScoresQuery,
        template="solo/board_page.html",
    )
]
