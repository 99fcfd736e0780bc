from collections.abc import Iterator

from games.models import Flag, Game
from games.models.moderation import Clue
from games.play.services.evidence import new_flag, result_text
from games.races.queries.resignations import LATEST_RACES, early_resignations_against

_FEWEST_RESIGNATIONS = 3


def fed_rating_flags(game: Game) -> Iterator[Flag]:
    """Flags a player whose rivals keep giving up early."""
    seats = early_resignations_against(game.player_id)
    if len(seats) >= _FEWEST_RESIGNATIONS:
        note = f"The rival gave up early in {len(seats)} of the last {LATEST_RACES} rated races"
        clues = [
            Clue(f"Race {seat.race}: the rival {result_text(seat.game)}", seat.game.public_id)
            for seat in seats
            if seat.game
        ]
        yield new_flag(game, Flag.Cause.FED, note, clues)
