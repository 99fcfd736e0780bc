"""What the features' checks for cheating share. A check yields unsaved flags, and only an
operator decides."""

from games.common.formats import clock
from games.models import Flag, Game
from games.models.moderation import Clue

MOST_CLUES = 50


def result_text(game: Game) -> str:
    return f"{game.status} after {game.moves} moves and {clock(game.ms)}"


def new_flag(game: Game, cause: Flag.Cause, note: str, clues: list[Clue]) -> Flag:
    return Flag(game=game, cause=cause, note=note, evidence=clues[:MOST_CLUES])
