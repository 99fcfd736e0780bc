from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common.api.handlers import player_of
from games.common.api.schema import route
from games.play.queries.games import own_game
from games.progress.queries.news import news_of, practice_news_of
from games.progress.queries.trophies import trophies_of
from games.progress.schemas import NewsView, TrophyListView, news_view, trophy_list_view


class Trophies(APIView):
    @route("list_trophies", {200: TrophyListView})
    def get(self, request: Request) -> Response:
        """The caller's trophies, the latest first, and then those still to earn."""
        return Response(trophy_list_view(trophies_of(player_of(request))))


class News(APIView):
    @route("get_news", {200: NewsView}, (403, 404))
    def get(self, request: Request, game_id: str) -> Response:
        """What was new about one of the caller's ended games, the most notable first."""
        return Response(news_view(news_of(own_game(player_of(request), game_id))))


class PracticeNews(APIView):
    @route("get_practice_news", {200: NewsView})
    def get(self, request: Request) -> Response:
        """The trophies that the caller's latest attempt at a puzzle, or latest lesson, earned."""
        return Response(news_view(practice_news_of(player_of(request))))
