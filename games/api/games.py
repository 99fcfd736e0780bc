from msgspec import UNSET, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.models import Player
from games.api.callers import player_of
from games.api.schema import route
from games.engine import MalformedError, parse_move
from games.messages.games import GamesQuery, MoveRequest, NewGameRequest, chosen_deal
from games.messages.reading import read, read_query
from games.models import Game
from games.protocol.games import GameView, LegalMovesView, game_view, legal_moves_view
from games.rates import new_games, rest_moves
from games.reasons import Reason
from games.selectors.access import games_of, own_game, viewable_game
from games.selectors.paging import sliced
from games.selectors.states import snapshot, undamaged
from games.services import deals, winnable, writer
from games.services.play import Turn
from games.services.solver import searches

LARGEST_PAGE = 100


class GamesView(Struct):
    results: list[GameView]
    next: str | None


class Games(APIView):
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

    @route("start_game", {200: GameView, 201: GameView}, (404, 429), body=NewGameRequest)
    def post(self, request: Request) -> Response:
        """Starts a solo game. With `or_resume`, an open one on the same deal is given instead."""
        new_games.spend(request.user.pk)
        asked = read(request.data, NewGameRequest)
        if asked.or_resume:
            player = player_of(request)
            game, is_new = deals.resume_or_start(player, asked.rules, _deal(asked, player))
            return Response(game_view(snapshot(game)), 201 if is_new else 200)
        has_options = any(name in request.data for name in ("draw", "scoring", "max_recycles"))
        game = _start(player_of(request), asked, has_options, request.auth is not None)
        return Response(game_view(snapshot(game)), 201)


class OneGame(APIView):
    @route("get_game", {200: GameView}, (404,))
    def get(self, request: Request, game_id: str) -> Response:
        """One of the caller's games."""
        return Response(game_view(snapshot(own_game(player_of(request), game_id))))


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
        turn = Turn(game.pk, game.player_id, asked.seq, parse_move(asked.move), via_api)
        return Response(game_view(writer.play(turn)))


def _start(player: Player, asked: NewGameRequest, has_options: bool, via_api: bool) -> Game:
    replaces = deals.Replaced(own_game(player, asked.replaces), via_api) if asked.replaces else None
    if asked.again is None:
        return deals.start_solo_game(player, asked.rules, _deal(asked, player), replaces)
    original = viewable_game(player, asked.again)
    if has_options and asked.from_seq is not None:
        raise MalformedError(Reason.OPTIONS_WITH_SEQ)
    if has_options:
        return deals.start_solo_game(
            player, asked.rules, deals.same_deal(original, replaces), replaces
        )
    return deals.practise_from(player, original, asked.from_seq or 0, replaces)


def _deal(asked: NewGameRequest, player: Player) -> deals.Deal:
    if chosen := chosen_deal(asked):
        return chosen
    if asked.deal != "winnable":
        return deals.random_deal()
    searches.spend(player.pk)
    find = winnable.winnable_or_random_deal if asked.or_random else winnable.winnable_deal
    return find(asked.rules, asked.difficulty)
