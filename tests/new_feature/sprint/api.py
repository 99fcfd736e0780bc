from games.sprint.services import start_sprint
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common.api.handlers import player_of
from games.common.api.schema import route
from games.play.queries.states import snapshot
from games.play.schemas.games import GameView, game_view


class Sprints(APIView):
    @route("start_sprint", {201: GameView})
    def post(self, request):
        """Starts a sprint."""
        return Response(game_view(snapshot(start_sprint(player_of(request)))), 201)
