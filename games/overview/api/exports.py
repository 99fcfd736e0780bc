from django.http import StreamingHttpResponse
from msgspec import UNSET
from rest_framework.request import Request

from games.common.api.callers import rate_key
from games.common.api.public import PublicView
from games.common.api.schema import route
from games.common.players import account_named
from games.common.rates import downloads
from games.common.reading import read_query
from games.common.streaming import download_of
from games.overview.queries.exports import entries_after, position_of
from games.overview.schemas.exports import NDJSON, ExportQuery, as_ndjson
from games.overview.services import export_order
from games.play.queries.games import own_game, public_games
from games.play.schemas.replays import ReplayView


class PlayerGames(PublicView):
    @route("export_games", {(200, NDJSON): ReplayView}, (404, 429), query=ExportQuery)
    def get(self, request: Request, name: str) -> StreamingHttpResponse:
        """An account's games in the order that they became public, with a replay on each line."""
        player, asked = account_named(name), read_query(request.query_params, ExportQuery)
        games = public_games().filter(player=player, **asked.as_lookups())
        last = None if asked.after is UNSET else own_game(player, asked.after)
        downloads.spend(rate_key(request))
        export_order.extend(player)
        position = position_of(last.public_id, player) if last else 0
        if last and position is None:  # it is not public yet, so it has no position: go by id
            games = games.filter(pk__gt=last.pk)
        entries = entries_after(position or 0, games, player)
        return download_of(as_ndjson(entries), NDJSON, f"{player.username}.ndjson")
