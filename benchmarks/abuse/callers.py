"""Makes callers directly in the database, so that each case has one who has spent nothing."""

from accounts.models import Player
from accounts.services import create_guest, issue_token
from benchmarks.abuse.bystanders import Seat
from games.engine import Rules
from games.models import Game
from games.play.services.deals import random_deal
from games.solo.services import start_solo_game


def token_of(player: Player) -> dict[str, str]:
    return {"Authorization": f"Token {issue_token(player)}"}


def open_game(player: Player) -> Game:
    return start_solo_game(player, Rules(), random_deal())


def seated_guest() -> Seat:
    game = open_game(create_guest())
    return f"/ws/games/{game.public_id}/", token_of(game.player)
