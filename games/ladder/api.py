from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common.api.handlers import player_of
from games.common.api.schema import route
from games.common.rates import new_games
from games.common.reading import read, read_query
from games.ladder.schemas import LadderView, ladder_view
from games.ladder.services.games import current_summary, start_ladder_game
from games.play.api import game_response
from games.play.schemas.games import GameView
from games.play.schemas.requests import DrawChoice


class Ladder(APIView):
    @route("get_ladder", {200: LadderView}, query=DrawChoice)
    def get(self, request: Request) -> Response:
        """The caller's rating, tier and latest games, and the stake of the open or next one."""
        draw = read_query(request.query_params, DrawChoice).draw
        return Response(ladder_view(current_summary(player_of(request), draw), draw))


class Games(APIView):
    @route("start_ladder_game", {200: GameView, 201: GameView}, (429,), body=DrawChoice)
    def post(self, request: Request) -> Response:
        """Starts a rated game, which counts from now, or with 200 gives the caller's open one."""
        new_games.spend(request.user.pk)
        game, is_new = start_ladder_game(player_of(request), read(request.data, DrawChoice).draw)
        return game_response(game, is_new)
