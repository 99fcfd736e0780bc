"""Bots in a room. In a race each is a stand-in, and at a shared table it plays live."""

from collections.abc import Sequence
from itertools import count

from accounts.models import Player
from games.common.errors import UnavailableError
from games.engine import Move
from games.models import Race, Seat
from games.models.game import new_salt
from games.models.race import LONGEST_SECONDS
from games.play.queries.long_logs import stored_game
from games.play.services import bots
from games.races.reasons import RaceReason
from games.races.rules.tracks import track_of
from games.races.services.clock import game_for
from games.solver.verdicts import Difficulty


def bot_of_level(level: Difficulty) -> Player:
    bot = bots.bot_named(bots.STRENGTHS[level].name)
    if bot is None:
        raise UnavailableError(RaceReason.BOT_BANNED)
    return bot


def seat_bot(room: Race, bot: Player, level: Difficulty) -> Seat:
    """A second bot of a level gets a number after its name."""
    taken = set(room.seats.filter(level=level.value).values_list("nickname", flat=True))
    number = next(str(n) for n in count(2) if str(n) not in taken) if "" in taken else ""
    return room.seats.create(player=bot, level=level.value, nickname=number)


def keep_bots(old: Race, rematch: Race) -> None:
    for seat in old.seats.exclude(level="").filter(player__is_active=True).order_by("pk"):
        rematch.seats.create(player_id=seat.player_id, level=seat.level, nickname=seat.nickname)


def play_ahead(seat: Seat, moves: Sequence[Move]) -> None:
    """Makes a bot a stand-in, once its race has a deck: its game is played now, and shown later."""
    pace = bots.STRENGTHS[Difficulty(seat.level)].seconds_a_move
    seat.game = bots.play_out(game_for(seat, new_salt()), moves, pace)
    seat.track = track_of(stored_game(seat.game), LONGEST_SECONDS * 1000)
    seat.save(update_fields=["game", "track"])
