from rest_framework.request import Request
from rest_framework.response import Response

from games.common.api.paging import next_url
from games.common.api.public import PublicView
from games.common.api.schema import route
from games.common.pages import viewer_of
from games.common.reading import read_query
from games.daily.queries.dailies import day_named
from games.overview.queries.groups import group_for
from games.rankings.queries.leaderboards import page_of
from games.rankings.schemas import LeaderboardView, leaderboard_view
from games.rankings.tab import Tab


def api_view_of(tab: Tab) -> type[PublicView]:
    class Board(PublicView):
        @route(f"get_{tab.slug}_leaderboard", {200: LeaderboardView}, (404,), query=tab.query)
        def get(self, request: Request, day: str = "today") -> Response:
            asked, viewer = read_query(request.query_params, tab.query), viewer_of(request)
            board = tab.filtered(asked, day_named(day))
            group = group_for(viewer, asked.club, asked.following)
            page = page_of(board.within(group), asked.page, viewer)
            return Response(leaderboard_view(page, next_url(request, page.number, page.has_next)))

    Board.get.__doc__ = tab.description
    return Board
