from django.http import StreamingHttpResponse
from msgspec import UNSET
from rest_framework.request import Request
from rest_framework.response import Response

from games.common.api.handlers import PublicView, next_url, rate_key
from games.common.api.schema import route
from games.common.pages import viewer_of
from games.common.players import account_named
from games.common.rates import downloads
from games.common.reading import read_query
from games.common.streaming import download_of
from games.daily.queries import day_named
from games.overview.queries import group_for, relationship_of, statistics_of
from games.overview.schemas.exports import NDJSON, ExportQuery, as_ndjson
from games.overview.schemas.players import PlayerView, player_view
from games.overview.services import entries_after, extend_export, position_of
from games.play.queries.games import own_game, public_games
from games.play.schemas.replays import ReplayView
from games.progress.queries.trophies import trophies_of
from games.rankings.queries.leaderboards import page_of
from games.rankings.schemas import LeaderboardView, leaderboard_view
from games.rankings.tab import Tab


class Player(PublicView):
    @route("get_player", {200: PlayerView}, (404,))
    def get(self, request: Request, name: str) -> Response:
        """An account's statistics over fresh secret deals, trophies, and relation to the caller."""
        player = account_named(name)
        relationship = relationship_of(viewer_of(request), player)
        trophies = trophies_of(player).earned
        return Response(player_view(player, statistics_of(player), trophies, relationship))


class PlayerGames(PublicView):
    @route("export_games", {(200, NDJSON): ReplayView}, (404, 429), query=ExportQuery)
    def get(self, request: Request, name: str) -> StreamingHttpResponse:
        """An account's games in the order that they became public, with a replay on each line."""
        player, asked = account_named(name), read_query(request.query_params, ExportQuery)
        games = public_games().filter(player=player, **asked.as_lookups())
        last = None if asked.after is UNSET else own_game(player, asked.after)
        downloads.spend(rate_key(request))
        extend_export(player)
        position = position_of(last.public_id, player) if last else 0
        if last and position is None:  # it is not public yet, so it has no position: go by id
            games = games.filter(pk__gt=last.pk)
        entries = entries_after(position or 0, games, player)
        return download_of(as_ndjson(entries), NDJSON, f"{player.username}.ndjson")


def board_view_of(tab: Tab) -> type[PublicView]:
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
