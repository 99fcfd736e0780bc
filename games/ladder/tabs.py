from django.utils.translation import pgettext_lazy

from games.ladder.board import LadderBoard
from games.ladder.schemas import LadderQuery
from games.rankings.tab import Tab

tabs = [
    Tab(
        slug="ladder",
        title=pgettext_lazy("rated solo play", "Ladder"),
        position=20,
        description="Accounts by their ladder rating. The game is their latest there.",
        board=lambda asked, day: LadderBoard.of(asked.draw),
        query=LadderQuery,
        template="ladder/board_page.html",
    )
]
