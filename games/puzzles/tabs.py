from django.utils.translation import gettext_lazy

from games.puzzles.board import PUZZLES
from games.rankings.schemas import RatingsQuery
from games.rankings.tab import Tab

tabs = [
    Tab(
        slug="puzzles",
        title=gettext_lazy("Puzzles"),
        position=35,
        description="Accounts by their puzzle rating. A row has no game, so those fields are null.",
        board=lambda asked, day: PUZZLES,
        query=RatingsQuery,
        template="puzzles/board_page.html",
    )
]
