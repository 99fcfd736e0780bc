from rest_framework.request import Request
from rest_framework.response import Response

from games.common.api.public import PublicView
from games.common.api.schema import route
from games.common.pages import viewer_of
from games.common.players import account_named
from games.overview.queries.head_to_head import relationship_of
from games.overview.queries.statistics import statistics_of
from games.overview.schemas.players import PlayerView, player_view


class Player(PublicView):
    @route("get_player", {200: PlayerView}, (404,))
    def get(self, request: Request, name: str) -> Response:
        """An account's statistics, over fresh secret deals; and what they are to the caller."""
        player = account_named(name)
        return Response(
            player_view(player, statistics_of(player), relationship_of(viewer_of(request), player))
        )
