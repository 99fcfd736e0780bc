from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.callers import viewer_of
from games.api.paging import next_url
from games.api.public import PublicView
from games.api.schema import route
from games.boards.base import Leaderboard
from games.boards.daily import DailyBoard
from games.boards.ratings import RATINGS, LadderBoard
from games.boards.scores import ScoresBoard
from games.boards.streaks import STREAKS
from games.messages.boards import (
    BoardQuery,
    DailyBoardQuery,
    LadderQuery,
    RatingsQuery,
    ScoresQuery,
)
from games.messages.reading import read_query
from games.protocol.boards import LeaderboardView, PlayerView, leaderboard_view, player_view
from games.selectors.dailies import day_named
from games.selectors.friends import acquaintance, group_for
from games.selectors.leaderboards import page_of
from games.selectors.statistics import account_named, statistics_of
from games.services.standings import lapse_streaks


class Daily(PublicView):
    @route("get_daily_leaderboard", {200: LeaderboardView}, (404,), query=DailyBoardQuery)
    def get(self, request: Request, day: str) -> Response:
        """Ranked attempts, by cards on the foundations, then score, then time."""
        asked = read_query(request.query_params, DailyBoardQuery)
        return _answer(request, DailyBoard.of(day_named(day), asked.draw), asked)


class Scores(PublicView):
    @route("get_scores_leaderboard", {200: LeaderboardView}, (404,), query=ScoresQuery)
    def get(self, request: Request) -> Response:
        """Each account's best ranked solo win, by score, then time."""
        asked = read_query(request.query_params, ScoresQuery)
        board = ScoresBoard.of(asked.draw, asked.scoring, asked.period, timezone.localdate())
        return _answer(request, board, asked)


class Streaks(PublicView):
    @route("get_streaks_leaderboard", {200: LeaderboardView}, (404,), query=BoardQuery)
    def get(self, request: Request) -> Response:
        """Days in a row with a daily won: by current length, then best. The game is the latest."""
        lapse_streaks()
        return _answer(request, STREAKS, read_query(request.query_params, BoardQuery))


class Ratings(PublicView):
    @route("get_ratings_leaderboard", {200: LeaderboardView}, (404,), query=RatingsQuery)
    def get(self, request: Request) -> Response:
        """Accounts by their rating from quick matches. The game is the latest of those."""
        asked = read_query(request.query_params, RatingsQuery)
        board = RATINGS.including(provisional=asked.provisional, idle=asked.idle)
        return _answer(request, board, asked)


class Ladder(PublicView):
    @route("get_ladder_leaderboard", {200: LeaderboardView}, (404,), query=LadderQuery)
    def get(self, request: Request) -> Response:
        """Accounts by their ladder rating. The game is their latest there."""
        asked = read_query(request.query_params, LadderQuery)
        board = LadderBoard.of(asked.draw).including(provisional=asked.provisional, idle=asked.idle)
        return _answer(request, board, asked)


class Player(PublicView):
    @route("get_player", {200: PlayerView}, (404,))
    def get(self, request: Request, name: str) -> Response:
        """An account's statistics, over fresh secret deals; and what they are to the caller."""
        player = account_named(name)
        return Response(
            player_view(player, statistics_of(player), acquaintance(viewer_of(request), player))
        )


def _answer(request: Request, board: Leaderboard, asked: BoardQuery) -> Response:
    viewer = viewer_of(request)
    board = board.within(group_for(viewer, asked.club, asked.following))
    page = page_of(board.including_programs(asked.via_api), asked.page, viewer)
    return Response(leaderboard_view(page, next_url(request, page.number, page.has_next)))
