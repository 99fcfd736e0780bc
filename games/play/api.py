from django.db import transaction
from msgspec import UNSET, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.services import create_guest, issue_token
from games.common.api.handlers import PublicView, player_of, rate_key
from games.common.api.schema import route
from games.common.pages import viewer_of
from games.common.paging import sliced
from games.common.rates import Rate
from games.common.reading import read, read_query
from games.engine import parse_move
from games.models import Game
from games.play.queries.games import games_of, own_game, viewable_game
from games.play.queries.states import snapshot, undamaged
from games.play.reasons import GameReason
from games.play.schemas.deals import SharedDealView, shared_deal_view
from games.play.schemas.games import GameView, LegalMovesView, game_view, legal_moves_view
from games.play.schemas.replays import ReplayView, replay_view
from games.play.schemas.requests import DealRequest, GamesQuery, MoveRequest, chosen_deal
from games.play.services import writer
from games.play.services.guests import new_guests
from games.play.services.moves import PendingMove

LARGEST_PAGE = 100

conversions = Rate("conversions", 600, 600, GameReason.MANY_CONVERSIONS)
rest_moves = Rate("moves", 6000, 60, GameReason.MANY_MOVES)


class GamesView(Struct):
    results: list[GameView]
    next: str | None


def game_response(game: Game, is_new: bool = False) -> Response:
    return Response(game_view(snapshot(game)), 201 if is_new else 200)


# games/solo/api.py subclasses this to add POST, and declares the route.
class GameList(APIView):
    @route("list_games", {200: GamesView}, (404,), query=GamesQuery)
    def get(self, request: Request) -> Response:
        """The caller's games, newest first."""
        player, asked = player_of(request), read_query(request.query_params, GamesQuery)
        games, size = games_of(player).filter(**asked.as_lookups()), min(asked.limit, LARGEST_PAGE)
        if asked.before is not UNSET:
            games = games.filter(pk__lt=own_game(player, asked.before).pk)
        page, next_url = sliced(games, 1, size), None
        if page.has_next:
            next_url = replace_query_param(
                request.build_absolute_uri(), "before", page.rows[-1].public_id
            )
        return Response(GamesView(list(map(game_view, undamaged(page.rows))), next_url))


class OneGame(APIView):
    @route("get_game", {200: GameView}, (404,))
    def get(self, request: Request, game_id: str) -> Response:
        """One of the caller's games."""
        return game_response(own_game(player_of(request), game_id))


class Moves(APIView):
    @route("list_legal_moves", {200: LegalMovesView}, (404,))
    def get(self, request: Request, game_id: str) -> Response:
        """The moves that can be played now, from the seen cards alone. It is not a hint."""
        return Response(legal_moves_view(snapshot(own_game(player_of(request), game_id))))

    @route("play_move", {200: GameView}, (404, 409, 422, 429), body=MoveRequest)
    def post(self, request: Request, game_id: str) -> Response:
        """Plays a move, and answers once it is on disk."""
        rest_moves.spend(request.user.pk)
        game = own_game(player_of(request), game_id)
        asked = read(request.data, MoveRequest)
        via_api = request.auth is not None
        pending = PendingMove(game.pk, game.player_id, asked.seq, parse_move(asked.move), via_api)
        return Response(game_view(writer.play(pending)))


class Replay(PublicView):
    @route("get_replay", {200: ReplayView}, (404,))
    def get(self, request: Request, game_id: str) -> Response:
        """A game's log. Until its cards are public, only its own player may ask."""
        game = viewable_game(viewer_of(request), game_id)
        return Response(replay_view(game))


class Deals(PublicView):
    @route("convert_deal", {200: SharedDealView}, (429,), body=DealRequest)
    def post(self, request: Request) -> Response:
        """A deal's link, and its cards in each format. It stores nothing."""
        conversions.spend(rate_key(request))
        asked = read(request.data, DealRequest)
        deal = chosen_deal(asked.number, asked.numbering, asked.deck)
        assert deal is not None
        return Response(shared_deal_view(deal, asked.rules, request.build_absolute_uri("/")))


class GuestView(Struct):
    token: str


class Guests(APIView):
    authentication_classes = ()
    permission_classes = ()

    @route("create_guest", {201: GuestView}, (429,))
    @transaction.atomic
    def post(self, request: Request) -> Response:
        """Makes a guest, and gives its token."""
        new_guests.spend(rate_key(request))
        return Response(GuestView(issue_token(create_guest())), 201)
