from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common.api.handlers import player_of
from games.common.api.schema import route
from games.common.errors import ForbiddenError
from games.common.rates import Rate
from games.common.reading import read
from games.offline import services
from games.offline.reasons import OfflineReason
from games.offline.schemas import OfflineGameRequest
from games.play.schemas.games import GameView, game_view
from games.play.services.deals import numbered_deal
from games.play.services.guests import former_guests_of

offline_games = Rate("offline", 200, 600, OfflineReason.MANY_OFFLINE_GAMES)


class OfflineGames(APIView):
    @route(
        "store_offline_game",
        {200: GameView, 201: GameView},
        (409, 422, 429),
        body=OfflineGameRequest,
    )
    def post(self, request: Request) -> Response:
        """Replays a game that was played offline to its end, and stores it once, unranked."""
        player, sent = player_of(request), read(request.data, OfflineGameRequest)
        if sent.player not in (None, player.pk) and sent.player not in former_guests_of(player):
            raise ForbiddenError(OfflineReason.ANOTHERS_OFFLINE_GAME)
        offline_games.spend(player.pk)
        deal = numbered_deal(sent.number)
        upload = services.Upload(sent.id, sent.rules, deal, sent.log, sent.age_ms)
        stored, is_new = services.store(player, upload, via_api=request.auth is not None)
        return Response(game_view(stored), 201 if is_new else 200)
