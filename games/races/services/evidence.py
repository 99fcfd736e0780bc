from collections.abc import Iterator

from games.models import Flag, Game
from games.models.moderation import Clue
from games.play.services.evidence import new_flag, result_text
from games.races.queries.resignations import LATEST_RACES, gifts_to

_FEWEST_GIFTS = 3


def of_feeding(game: Game) -> Iterator[Flag]:
    """A rating that rivals have fed by giving up early."""
    gifts = gifts_to(game.player_id)
    if len(gifts) >= _FEWEST_GIFTS:
        note = f"The rival gave up early in {len(gifts)} of the last {LATEST_RACES} rated races"
        clues = [
            Clue(f"Race {seat.race}: the rival {result_text(seat.game)}", seat.game.public_id)
            for seat in gifts
            if seat.game
        ]
        yield new_flag(game, Flag.Cause.FED, note, clues)
