from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common.api.handlers import PublicView, player_of
from games.common.api.schema import route
from games.common.rates import new_games
from games.common.reading import read, read_query
from games.daily.queries import day_named
from games.daily.schemas import DailyView, daily_view
from games.daily.services.dailies import daily_for, start_daily
from games.play.api import game_response
from games.play.schemas.games import GameView
from games.play.schemas.requests import DrawChoice


class Description(PublicView):
    @route("get_daily", {200: DailyView}, (404,), query=DrawChoice)
    def get(self, request: Request, day: str) -> Response:
        """A day's deal: `today`, or YYYY-MM-DD. Its cards are given from 01:00 UTC the next day."""
        asked = read_query(request.query_params, DrawChoice)
        return Response(daily_view(daily_for(day_named(day), asked.draw)))


class Games(APIView):
    @route("start_daily", {200: GameView, 201: GameView}, (404, 429), body=DrawChoice)
    def post(self, request: Request, day: str) -> Response:
        """Starts a game on a daily, or with 200 gives the caller's open attempt."""
        new_games.spend(request.user.pk)
        daily = daily_for(day_named(day), read(request.data, DrawChoice).draw)
        game, is_new = start_daily(player_of(request), daily)
        return game_response(game, is_new)
