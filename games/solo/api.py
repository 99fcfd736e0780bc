from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Player
from games.common.api.handlers import player_of
from games.common.api.schema import route
from games.common.rates import new_games
from games.common.reading import read
from games.common.solver_pool import searches
from games.engine import MalformedError
from games.models import Game
from games.play.api import GameList, game_response
from games.play.queries.games import own_game, viewable_game
from games.play.schemas.games import GameView
from games.play.schemas.requests import chosen_deal
from games.play.services import deals, winnable
from games.solo.reasons import SoloReason
from games.solo.schemas import NewGameRequest
from games.solo.services import Replaced, practise_from, resume_or_start, same_deal, start_solo_game


class Games(GameList):
    @route("start_game", {200: GameView, 201: GameView}, (404, 429), body=NewGameRequest)
    def post(self, request: Request) -> Response:
        """Starts a solo game. With `or_resume`, an open one on the same deal is given instead."""
        new_games.spend(request.user.pk)
        asked = read(request.data, NewGameRequest)
        if asked.or_resume:
            player = player_of(request)
            game, is_new = resume_or_start(player, asked.rules, _deal(asked, player))
            return game_response(game, is_new)
        has_options = any(name in request.data for name in ("draw", "scoring", "max_recycles"))
        game = _start(player_of(request), asked, has_options, request.auth is not None)
        return game_response(game, is_new=True)


def _start(player: Player, asked: NewGameRequest, has_options: bool, via_api: bool) -> Game:
    replaces = Replaced(own_game(player, asked.replaces), via_api) if asked.replaces else None
    if asked.again is None:
        return start_solo_game(player, asked.rules, _deal(asked, player), replaces)
    original = viewable_game(player, asked.again)
    if has_options and asked.from_seq is not None:
        raise MalformedError(SoloReason.OPTIONS_WITH_SEQ)
    if has_options:
        return start_solo_game(player, asked.rules, same_deal(original, replaces), replaces)
    return practise_from(player, original, asked.from_seq or 0, replaces)


def _deal(asked: NewGameRequest, player: Player) -> deals.Deal:
    if chosen := chosen_deal(asked.number, asked.numbering, asked.deck):
        return chosen
    if asked.deal != "winnable":
        return deals.random_deal()
    searches.spend(player.pk)
    find = winnable.winnable_or_random_deal if asked.or_random else winnable.winnable_deal
    return find(asked.rules, asked.difficulty)
