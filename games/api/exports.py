from django.http import StreamingHttpResponse
from msgspec import UNSET
from rest_framework.request import Request

from games.api.callers import rate_key
from games.api.public import PublicView
from games.api.schema import route
from games.messages.games import ExportQuery
from games.messages.reading import read_query
from games.protocol.exports import NDJSON, as_ndjson
from games.protocol.replays import ReplayView
from games.rates import downloads
from games.selectors.access import own_game, public_games
from games.selectors.statistics import account_named
from games.streaming import download_of


class PlayerGames(PublicView):
    @route("export_games", {(200, NDJSON): ReplayView}, (404, 429), query=ExportQuery)
    def get(self, request: Request, name: str) -> StreamingHttpResponse:
        """All of an account's public games, oldest first, streamed with a replay on each line."""
        player, asked = account_named(name), read_query(request.query_params, ExportQuery)
        games = public_games().filter(player=player, **asked.as_lookups())
        after = 0 if asked.after is UNSET else own_game(player, asked.after).pk
        downloads.spend(rate_key(request))
        return download_of(as_ndjson(games, after), NDJSON, f"{player.username}.ndjson")
