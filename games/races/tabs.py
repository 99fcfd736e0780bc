from django.utils.translation import gettext_lazy

from games.races.board import RATINGS
from games.rankings.schemas import RatingsQuery
from games.rankings.tab import Tab

tabs = [
    Tab(
        slug="ratings",
        title=gettext_lazy("Races"),
        position=30,
        description="Accounts by their rating from quick matches. The game is the latest of those.",
        board=lambda asked, day: RATINGS,
        query=RatingsQuery,
        template="races/board_page.html",
    )
]
